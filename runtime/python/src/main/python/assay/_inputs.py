"""Turns the arguments of a call into the inputs that Call.java reads."""

import os
import re
import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from . import _tables, _texts
from ._blocks import Block
from ._errors import InputError, UsageError
from ._process import Part
from ._types import Path


@dataclass
class Input:
    """One system's rows. `argument` is what the caller knows them as, if they are in memory."""

    description: dict[str, Any]
    parts: list[Part] = field(default_factory=list)
    argument: str | None = None
    #: Each row's index in the argument, if some were left out.
    indexes: Sequence[int] = range(sys.maxsize)

    def beside(self, role: str, others: list["Input"]) -> "Input":
        self.description[role] = [other.description for other in others]
        self.parts += [part for other in others for part in other.parts]
        return self

    def point_at_index(self, error: InputError) -> None:
        """The engine counts rows from 1, under the input's name. A Python user looks for an argument and an index."""
        if self.argument:
            place = re.compile(rf"(?<!\w){re.escape(self.description['name'])}, row (\d+)")
            error.args = (place.sub(lambda row: f"{self.argument}[{self.indexes[int(row[1]) - 1]}]", str(error)),)


def one(data: Any, predictions: Any, references: Any, run: Any, qrels: Any) -> Input:
    """Reads the arguments of `score`."""
    given = [pair for pair in [("data", data), ("predictions", predictions), ("run", run)] if pair[1] is not None]
    if len(given) != 1 or (run is not None and qrels is None):
        raise UsageError("name one input: rows or a path, or predictions= with references=, or run= with qrels=.")
    argument, value = given[0]
    if argument == "predictions" and not _paths(value, strings=False):
        return texts(value, references)
    if argument == "predictions" and references is None:
        references = []
    return system(value, argument, argument, references, qrels, name_files=False)


def several(systems: Any, references: Any, qrels: Any, in_one_table: bool) -> list[Input]:
    """Reads the arguments of `compare` and `rank`."""
    if in_one_table:
        return [system(systems, "systems", "systems", references, qrels, name_files=False)]
    if references is not None and not _is_path(references, strings=True):
        references = _texts.as_list(references, "references")  # A generator could be read only once.
    if isinstance(systems, Mapping):
        return [
            system(value, f"systems[{name!r}]", str(name), references, qrels, name_files=True)
            for name, value in systems.items()
        ]
    if not isinstance(systems, list | tuple):
        raise UsageError('give the systems as a dict of name to rows, or as one table with systems_from="FIELD".')
    return [
        system(value, f"systems[{index}]", f"system {index + 1}", references, qrels, name_files=False)
        for index, value in enumerate(systems)
    ]


def system(value: Any, argument: str, name: str, references: Any, qrels: Any, *, name_files: bool) -> Input:
    if qrels is not None:
        if references is not None:
            raise UsageError("give references= or qrels=, not both.")
        made = _search_file(value, argument).beside("qrels", [_search_file(qrels, "qrels")])
    elif references is None:
        made = files(paths) if (paths := _paths(value, strings=True)) else _rows(value, argument)
    elif paths := _paths(value, strings=_is_path(value, strings=True) or bool(_paths(references, strings=False))):
        gold = _paths(references, strings=True)
        if not gold and not (isinstance(references, list) and not references):
            raise UsageError(f"{argument} is a file, so references must be a path or a list of paths.")
        made = files(paths).beside("references", [files([file]) for file in gold])
    else:
        made = texts(value, references, argument)
    if made.argument or name_files:
        made.description["name"] = name
    return made


def texts(
    predictions: Any,
    references: Any,
    argument: str = "predictions",
    *,
    others: Mapping[str, Any] | None = None,
    order_is_known: bool = False,
) -> Input:
    """Pairs lists by position. `others` are further fields, each with an item for every row."""
    columns = {"prediction": _texts.as_list(predictions, argument)}
    if references is not None:
        columns["references"] = _texts.as_list(references, "references")
        _texts.check_lengths(columns["prediction"], columns["references"], argument)
        if not order_is_known:
            _texts.warn_if_square(columns["references"])
    if not others and (plain := _plain_texts(columns["prediction"], columns.get("references"), argument)):
        return plain
    labels = {"prediction": argument, "references": "references"}
    texts = {name: values for name, values in columns.items() if not _holds_objects(values)}
    checked = columns | {name: _texts.check(values, labels[name], several=True) for name, values in texts.items()}
    checked.update({name: _texts.as_list(values, name) for name, values in (others or {}).items()})
    return _rows(list(_tables.columns_to_rows(checked)), argument)


def _plain_texts(predictions: list[Any], references: list[Any] | None, argument: str) -> Input | None:
    """Returns texts in the form that needs no escapes, or None if only JSON can carry them."""
    if _holds_objects(predictions) or (packed := _texts.pack(predictions, argument)) is None:
        return None
    if references is None:
        return _in_blocks("predictions", {"prediction": packed}, argument)
    if _holds_objects(references) or (gold := _texts.pack(references, "references", several=True)) is None:
        return None
    return _in_blocks("pairs", {"prediction": packed, "reference": gold}, argument)


def some_rows(columns: Mapping[str, list[Any]], indexes: Sequence[int], argument: str) -> Input:
    """Takes the rows at some indexes of columns that are equally long."""
    _tables.check_lengths(columns)
    kept = {name: [values[index] for index in indexes] for name, values in columns.items()}
    if kept.keys() == {"prediction", "references"} and {*map(type, kept["prediction"] + kept["references"])} <= {str}:
        made = texts(kept["prediction"], kept["references"], argument)
    else:
        made = _rows(list(_tables.columns_to_rows(kept)), argument)
    made.indexes = indexes
    return made


def _holds_objects(values: list[Any]) -> bool:
    """Whether the items are dicts or lists of dicts, such as JSON answers, tool calls or chat messages."""
    if values and type(values[0]) is str:
        return False
    first = next((value for value in values if not isinstance(value, list) or value), None)
    return isinstance(first[0] if isinstance(first, list) else first, Mapping)


def _rows(data: Any, argument: str) -> Input:
    return _in_blocks("rows", {"object": _tables.pack(data, argument)}, argument)


def _in_blocks(kind: str, columns: Mapping[str, list[Block]], argument: str) -> Input:
    counts: dict[str, list[int]] = {}
    parts: list[Part] = []
    for name, blocks in columns.items():
        rows = counts[name] = []
        for block in blocks:
            rows.append(block.rows)
            parts.append(block.part)
    return Input({"kind": kind, "blocks": counts, "name": argument}, parts, argument)


def files(paths: list[str]) -> Input:
    return Input({"kind": "files", "paths": paths})


def _search_file(value: Any, argument: str) -> Input:
    if paths := _paths(value, strings=True):
        return files(paths)
    if not isinstance(value, Mapping):
        raise InputError(f"{argument} must be a path, or a dict of query to a dict of document to number.")
    return Input({"kind": "json", "file": f"{argument}.json"}, [_tables.to_json(value).encode()])


def _is_path(value: Any, *, strings: bool) -> bool:
    return isinstance(value, os.PathLike) or (strings and isinstance(value, str))


def _paths(value: Any, *, strings: bool) -> list[str]:
    """Returns the paths that a value names, if any. Where texts could be meant, a string is no path."""
    if _is_path(value, strings=strings):
        return [absolute(value)]
    if not isinstance(value, list | tuple) or not value:
        return []
    if isinstance(value[0], str) and not (strings and os.path.exists(os.path.expanduser(value[0]))):
        return []
    return list(map(absolute, value)) if all(_is_path(item, strings=True) for item in value) else []


def absolute(path: Path) -> str:
    """A Scorer's worker stays in the folder that it started in."""
    return os.path.abspath(os.path.expanduser(path))
