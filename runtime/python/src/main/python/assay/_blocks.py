"""Packs a column's items as Column.java reads them."""

import functools
import itertools
from array import array
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from ._process import Part

_ROWS = 1024


class Block(NamedTuple):
    rows: int
    part: Part


def cut(values: Iterable[Any], encode: Callable[[list[Any], int], list[bytes]], *, lazily: bool = False) -> list[Block]:
    """`encode` takes some values, and the index of the first. `lazily` leaves the later blocks for the call to make."""
    if type(values) is list and 0 < len(values) <= _ROWS:  # A call on one pair would feel the loop below.
        return [Block(len(values), _join(encode, values, 0))]
    blocks: list[Block] = []
    rest = iter(values)
    while some := list(itertools.islice(rest, _ROWS)):
        make = functools.partial(_join, encode, some, _ROWS * len(blocks))
        blocks.append(Block(len(some), functools.cache(make) if lazily and blocks else make()))
    return blocks


def _join(encode: Callable[[list[Any], int], list[bytes]], values: list[Any], first: int) -> bytes:
    items = encode(values, first)
    return b"".join([array("i", map(len, items)), *items])
