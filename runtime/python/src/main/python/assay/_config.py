"""The assay.json of `config=`. The engine reads it."""

import os
import pathlib
from collections.abc import Mapping
from typing import Any

from . import _inputs
from ._process import encode
from ._types import Path
from ._worker import Worker


class Config:
    """An assay.json, whose settings and files stand in for those that a call leaves out."""

    def __init__(self, path: Path) -> None:
        self._path = _inputs.absolute(path)

    def settings(self, keywords: Mapping[str, Any]) -> dict[str, Any]:
        """Returns the file's settings, with the keywords over them."""
        return self._ask("config-settings", request=keywords)

    def with_baseline(self, systems: Any) -> Any:
        """Puts any baseline before a system that is alone: a path, or the one item of a dict or a list."""
        if isinstance(systems, str | os.PathLike):
            systems = {os.fspath(systems): systems}
        if not isinstance(systems, Mapping | list | tuple) or len(systems) != 1:
            return systems
        baseline = [pathlib.Path(path) for path in self._paths("baseline")]
        if not isinstance(systems, Mapping):
            return [*baseline, *systems]
        name = "the file's baseline" if "baseline" in systems else "baseline"
        return {name: baseline[0], **systems} if baseline else systems

    def add_gold(self, inputs: list[_inputs.Input]) -> None:
        """Puts any references or judgments beside each system."""
        for member in ("references", "qrels"):
            if paths := self._paths(member):
                for each in inputs:
                    each.beside(member, [_inputs.files([path]) for path in paths])

    def _paths(self, member: str) -> list[str]:
        return list(self._ask("config-paths", member=member)["paths"])

    def _ask(self, do: str, **members: object) -> dict[str, Any]:
        return Worker.current().call([encode({"do": do, "config": [self._path], **members})])[0]
