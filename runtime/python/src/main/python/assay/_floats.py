"""Gives a float32 the digits that it is shown with, as the Parquet reader does. Python's own float would turn 0.1 into
0.10000000149011612, which matches no "0.1"."""

import re
import struct
from collections.abc import Iterable, Mapping
from typing import Any

# As numpy, pandas, polars, torch and datasets name the type. Arrow's name is "float".
_NAME = re.compile(r"float32|\bfloat\b(?!:)", re.IGNORECASE)
_FLOAT32 = struct.Struct("f")


def shorten(values: Any, source: object) -> Any:
    """Takes the Python values of `source`, which is an array, a series, a column or a scalar."""
    for attribute in ("dtype", "type", "features"):
        if (kind := getattr(source, attribute, None)) is not None:
            return _shorten(values) if _has_float32(kind) else values
    return values


def shorten_rows(rows: Iterable[Any], types: Mapping[str, object]) -> Iterable[Any]:
    """Takes rows as dicts, with the type of each column."""
    names = {name for name, kind in types.items() if _has_float32(kind)}
    if not names:
        return rows
    return ({name: _shorten(value) if name in names else value for name, value in row.items()} for row in rows)


def _has_float32(kind: object) -> bool:
    # Unlike str, repr names the type of a pandas category's values.
    return _NAME.search(repr(kind)) is not None


def _shorten(value: Any) -> Any:
    if isinstance(value, list | tuple):
        return [_shorten(item) for item in value]
    if isinstance(value, dict):
        return {key: _shorten(item) for key, item in value.items()}
    # A struct may hold doubles too. One that no float32 equals stays as it is.
    if isinstance(value, float) and abs(value) < 3.4e38:
        for digits in (6, 7, 8, 9):
            short = float(f"{value:.{digits}g}")
            if _FLOAT32.unpack(_FLOAT32.pack(short))[0] == value:
                return short
    return value
