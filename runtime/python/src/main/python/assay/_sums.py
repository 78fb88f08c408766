"""The results of parts of a corpus, which add up to that of the whole."""

from dataclasses import dataclass, field
from functools import cached_property
from itertools import count
from typing import Literal, NamedTuple, TypeVar

from ._process import encode
from ._worker import Worker

_Self = TypeVar("_Self", bound="_Sum")
_numbers = count()
#: Parts of up to this many bytes in all are not worth storing their sum for.
_MAY_ALWAYS_WAIT = 8 << 20


@dataclass(frozen=True)
class _Sum:
    #: How many rows it covers.
    rows: int
    #: JSON, as the Java API reads and writes it.
    data: bytes = field(repr=False)

    def __radd__(self: _Self, other: Literal[0]) -> _Self:
        """Lets `sum` start from 0."""
        return self if other == 0 else NotImplemented


class _Terms(NamedTuple):
    """Stored partial results, and the number under which the worker may still hold their sum."""

    parts: tuple[bytes, ...]
    number: int | None = None

    def add(self, more: tuple[bytes, ...], number: int | None, *, store: bool) -> tuple[int, bytes]:
        """Has the worker hold the sum with some more under a number. Returns its rows and, if asked, its bytes."""
        worker, call = Worker.current(), {"do": "add-partials", "sum": number, "store": store}
        if self.number is not None:
            members, data = worker.call([encode(call | {"onto": self.number, "more": len(more)}), *more])
            if members:
                return members["rows"], data
        members, data = worker.call([encode(call | {"more": len(self.parts) - 1 + len(more)}), *self.parts, *more])
        return members["rows"], data


class Partial(_Sum):
    """The statistics of a part of a corpus, from `Scorer.tally`. Add them with + or `sum`, and give the total to
    `Scorer.report`. Add them in the corpus's order, unless each was tallied with its `first_row`."""

    def __add__(self, other: "Partial") -> "Partial":
        """Storing the sum after each part would take time in the square of their number. So the worker keeps it, and
        stores it only when the parts since the last time are as large as it was."""
        if type(other) is not type(self):
            return NotImplemented
        parts, number = (*self._terms.parts, other.data), next(_numbers)
        store = sum(map(len, parts[1:])) >= max(len(parts[0]), _MAY_ALWAYS_WAIT)
        rows, data = self._terms.add((other.data,), number, store=store)
        total = object.__new__(Partial)
        vars(total).update(rows=rows, _terms=_Terms((data,) if store else parts, number))
        return total

    @cached_property
    def _terms(self) -> _Terms:
        return _Terms((self.data,))

    @cached_property
    def data(self) -> bytes:
        """Only a sum comes here: any other has its bytes from the start."""
        terms = self._terms
        return terms.parts[0] if len(terms.parts) == 1 else terms.add((), terms.number, store=True)[1]

    def __getstate__(self) -> dict[str, object]:
        """A sum's number means nothing to another process."""
        return {"rows": self.rows, "data": self.data}


class Survey(_Sum):
    """The counts that a metric such as `bertscore:idf=true` needs from all rows, from `Scorer.survey`."""

    def __add__(self, other: "Survey") -> "Survey":
        if type(other) is not type(self):
            return NotImplemented
        members, data = Worker.current().call([encode({"do": "add-surveys"}), self.data, other.data])
        return Survey(members["rows"], data)
