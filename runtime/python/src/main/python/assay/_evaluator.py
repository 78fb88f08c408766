"""The worker's side of a `Scorer`."""

import itertools
import weakref
from collections.abc import Mapping, Sequence
from typing import Any

from . import _functions
from ._errors import AssayError
from ._process import Part, Reply, encode
from ._worker import Worker


class Evaluator:
    """A request that the worker keeps open, for as long as this object lives."""

    _numbers = itertools.count()

    def __init__(
        self,
        worker: Worker,
        members: Mapping[str, Any],
        parts: Sequence[bytes],
        functions: Mapping[str, _functions.Function],
    ) -> None:
        self.worker = worker
        self._functions = functions
        self._skips_bad_rows = members["request"].get("on_error") == "skip"
        self.number = next(Evaluator._numbers)
        self.opening = [encode({"do": "open", "evaluator": self.number, **members}), *parts]
        self.keys: list[str] = []
        self.fields: list[str] = []
        # The settings that could only slow a list of row scores, or put it out of step with its rows.
        self.for_reports: list[str] = []
        weakref.finalize(self, worker.unused.append, self.number)

    def open(self) -> None:
        self.worker.call([], self)

    def call(self, do: str, parts: Sequence[Part], **members: object) -> Reply:
        parts = [encode({"do": do, "evaluator": self.number, **members}), *parts]
        if not self._functions:
            return self.worker.call(parts, self)
        run, failure = _functions.Run(self._functions, self._skips_bad_rows), None
        try:
            reply = self.worker.call(parts, self, run.answer)
        except AssayError as error:
            failure = error
        run.raise_failure(failure)
        return reply
