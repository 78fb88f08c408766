"""Checks lists of predictions and references, and packs them for the worker."""

import math
import numbers
import os
from collections.abc import Iterable, Mapping, Set
from typing import Any

from . import _blocks, _floats
from ._errors import InputError, warn, warning

# UTF-8 never has this byte.
_BETWEEN_REFERENCES = b"\xff"


def as_list(values: Any, argument: str) -> list[Any]:
    """Takes a list, a tuple, an array, a series, a data set's column or a generator."""
    if type(values) is list:
        return values
    if isinstance(values, str):
        raise InputError(f"{argument} is one string, where a list is meant. Write [text], or Path(name) for a file.")
    is_table = hasattr(type(values), "columns") or hasattr(type(values), "column_names")
    if is_table or isinstance(values, bytes | Mapping | Set | os.PathLike) or not isinstance(values, Iterable):
        raise InputError(f"{argument} is {_describe(values)}, where a list is meant. Give one item for each row.")
    for method in ("to_pylist", "to_list", "tolist"):
        if hasattr(values, method):
            return as_list(_floats.shorten(getattr(values, method)(), values), argument)
    return _floats.shorten(list(values), values)  # type: ignore[no-any-return]


def check_lengths(predictions: list[Any], references: list[Any], argument: str = "predictions") -> None:
    """Refuses lists that do not pair up. sacreBLEU's way of passing references is the usual cause."""
    if len(predictions) == len(references):
        return
    if references and _is_transposed(references, len(predictions)):
        raise InputError(
            f"references is transposed, as sacreBLEU takes it: it has {len(references)} list(s) as long as "
            f"{argument}. Give one item for each prediction: list(zip(*references))."
        )
    longer = argument if len(predictions) > len(references) else "references"
    raise InputError(
        f"{argument} has {len(predictions)} items and references has {len(references)}, so "
        f"{longer}[{min(len(predictions), len(references))}] has no partner. Give one item of each for every row."
    )


def warn_if_square(references: list[Any]) -> None:
    if len(references) > 1 and _is_transposed(references, len(references)):
        message = (
            "references has as many texts in each item as there are predictions, so it could be transposed. "
            "references[i] was read as the references of predictions[i], which is not sacreBLEU's order."
        )
        warn(warning("references-square", message))


def pack(values: list[Any], argument: str, *, several: bool = False) -> list[_blocks.Block] | None:
    """Returns texts as TextRows.java reads them, or None if one has a lone surrogate, which only JSON can carry."""
    try:
        try:
            return _blocks.cut(values, lambda texts, _: list(map(str.encode, texts)))
        except TypeError:
            return _blocks.cut(check(values, argument, several=several), lambda items, _: list(map(_encode, items)))
    except UnicodeEncodeError:
        return None


def _encode(item: str | list[str]) -> bytes:
    return item.encode() if isinstance(item, str) else _BETWEEN_REFERENCES.join(map(str.encode, item))


def check(values: list[Any], argument: str, *, several: bool = False) -> list[str | list[str]]:
    """Returns each item as a text or, where `several` allows, a list of texts."""
    return [
        value if isinstance(value, str) else _item(value, argument, index, several)
        for index, value in enumerate(values)
    ]


def _item(value: Any, argument: str, index: int, several: bool) -> str | list[str]:
    if several and _is_sequence(value):
        texts = as_list(value, f"{argument}[{index}]")
        for inner, text in enumerate(texts):
            if not isinstance(text, str):
                raise _not_text(text, f"{argument}[{index}][{inner}]")
        return texts
    # Arithmetic answers and class labels often come as numbers.
    if isinstance(value, numbers.Integral) or (isinstance(value, numbers.Real) and math.isfinite(value)):
        return str(value)
    raise _not_text(value, f"{argument}[{index}]")


def _not_text(value: Any, place: str) -> InputError:
    described = _describe(value)
    if described in ("None", "NaN"):
        return InputError(f'{place} is {described}. Give it a text; for no text, write "".')
    return InputError(f"{place} is {described}, where a text is meant. If these are token ids or bytes, decode them.")


def _describe(value: Any) -> str:
    if value is None:
        return "None"
    is_nan = (isinstance(value, numbers.Real) and math.isnan(value)) or type(value).__name__ == "NAType"
    return "NaN" if is_nan else f"of type {type(value).__name__}"


def _is_sequence(value: Any) -> bool:
    return isinstance(value, list | tuple) or (
        hasattr(value, "__len__") and not isinstance(value, str | bytes | Mapping)
    )


def _is_transposed(references: list[Any], rows: int) -> bool:
    return all(_is_sequence(item) and len(item) == rows for item in references)
