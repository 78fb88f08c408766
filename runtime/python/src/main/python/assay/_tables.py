"""Reads the rows of lists, dicts, frames and data sets, and packs them for the worker. It imports none of their
libraries, and knows each kind by its methods."""

import decimal
import itertools
import json
import uuid
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from . import _blocks, _floats
from ._errors import InputError
from ._texts import as_list

_ROWS_IN_A_BATCH = 4096


def pack(data: Any, argument: str) -> list[_blocks.Block]:
    """Returns the rows as JsonRows.java reads them."""

    def encode(rows: list[Any], first: int) -> list[bytes]:
        return _encode_together(rows) or [_encode(row, argument, index) for index, row in enumerate(rows, first)]

    if type(data) is list:
        return _blocks.cut(data, encode, lazily=True)
    # A generator may change the row that it yielded last, so each is encoded as it comes.
    rows = _rows(data, argument)
    if rows is data:
        return _blocks.cut((_encode(row, argument, index) for index, row in enumerate(rows)), lambda items, _: items)
    return _blocks.cut(rows, encode)


def to_json(value: object) -> str:
    return _ENCODER.encode(value)


def columns_to_rows(columns: Mapping[Any, list[Any]], argument: str = "") -> Iterator[dict[Any, Any]]:
    check_lengths(columns, argument)
    return (dict(zip(columns, values, strict=True)) for values in zip(*columns.values(), strict=True))


def check_lengths(columns: Mapping[Any, list[Any]], argument: str = "") -> None:
    names = list(columns)
    for name in names[1:]:
        first, other = len(columns[names[0]]), len(columns[name])
        if first != other:
            labels = [f"{argument}[{each!r}]" if argument else each for each in (names[0], name)]
            raise InputError(
                f"{labels[0]} has {first} items and {labels[1]} has {other}, so index {min(first, other)} is "
                "missing from one. Give each an item for every row."
            )


def _rows(data: Any, argument: str) -> Iterable[Any]:
    kind = type(data)
    if isinstance(data, Mapping):
        if hasattr(kind, "column_names"):
            raise InputError(f"{argument} holds the splits {', '.join(map(str, data))}. Pass one of them.")
        return columns_to_rows({name: as_list(data[name], f"{argument}[{name!r}]") for name in data}, argument)
    if hasattr(kind, "to_pylist"):  # Arrow
        if not hasattr(kind, "schema"):  # An array of structs.
            return as_list(data, argument)
        return _floats.shorten_rows(data.to_pylist(), {field.name: field.type for field in data.schema})
    if hasattr(kind, "iter_rows"):  # polars
        return _floats.shorten_rows(data.iter_rows(named=True), data.schema)
    if hasattr(kind, "collect_schema"):  # polars, lazy
        return _rows(data.collect(), argument)
    if hasattr(kind, "itertuples"):  # pandas
        return _pandas_rows(data, argument)
    if hasattr(kind, "iter") and hasattr(kind, "column_names"):  # Hugging Face
        rows = itertools.chain.from_iterable(_rows(batch, argument) for batch in data.iter(_ROWS_IN_A_BATCH))
        return _floats.shorten_rows(rows, data.features or {})
    if isinstance(data, Iterable) and not isinstance(data, bytes):
        return data
    raise InputError(f"{argument} is of type {kind.__name__}. Give rows, a frame, a data set or a path.")


def _pandas_rows(frame: Any, argument: str) -> Iterable[Any]:
    if not frame.columns.is_unique:
        name = frame.columns[frame.columns.duplicated()][0]
        raise InputError(f"{argument} has two columns named {name!r}. Rename one.")
    # An index with a name, such as id, is data.
    columns = {name: frame.index.get_level_values(name) for name in frame.index.names if name is not None}
    columns.update({str(name): column for name, column in frame.items()})
    return columns_to_rows({name: _floats.shorten(each.tolist(), each) for name, each in columns.items()}, argument)


def _encode_together(rows: list[Any]) -> list[bytes] | None:
    """One call of the encoder is far quicker than one for each row. None means that the rows must go one by one."""
    if set(map(type, rows)) != {dict}:
        return None
    spaced = ["\0"] * (2 * len(rows) - 1)
    spaced[::2] = rows
    try:
        items = _UNGUARDED_ENCODER.encode(spaced).encode().split(rb',"\u0000",')
    except (TypeError, ValueError, RecursionError):
        return None
    items[0] = items[0][1:]
    items[-1] = items[-1][:-1]
    return items if len(items) == len(rows) else None


def _encode(row: Any, argument: str, index: int) -> bytes:
    if hasattr(row, "asDict"):  # Spark
        row = row.asDict(recursive=True)
    elif hasattr(row, "_asdict"):
        row = row._asdict()
    if not isinstance(row, Mapping):
        raise InputError(
            f"{argument}[{index}] is {'None' if row is None else 'of type ' + type(row).__name__}, where a dict is "
            "meant. Pass texts as predictions=[...] and references=[...]."
        )
    try:
        return to_json(row).encode()
    except (TypeError, ValueError, RecursionError) as error:
        raise InputError(f"{argument}[{index}] cannot be read: {error}.") from None


def _plain(value: Any) -> object:
    if type(value).__name__ in ("NAType", "NaTType"):
        return None
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, decimal.Decimal | uuid.UUID):
        return None if value != value else str(value)
    for method in ("isoformat", "tolist"):
        if hasattr(value, method):
            return _floats.shorten(getattr(value, method)(), value)
    if isinstance(value, set | frozenset):
        return sorted(value, key=str)
    # An image, say, does no harm in a column that no metric reads. Read as a text, an object is an error.
    return {"python type": type(value).__name__}


_ENCODER = json.JSONEncoder(default=_plain, separators=(",", ":"))
_UNGUARDED_ENCODER = json.JSONEncoder(default=_plain, separators=(",", ":"), check_circular=False)
