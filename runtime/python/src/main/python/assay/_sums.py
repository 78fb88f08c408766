"""The results of parts of a corpus, which add up to that of the whole."""

from dataclasses import dataclass, field
from typing import ClassVar, Literal, TypeVar

from ._process import encode
from ._worker import Worker

_Self = TypeVar("_Self", bound="_Sum")


@dataclass(frozen=True)
class _Sum:
    #: How many rows it covers.
    rows: int
    #: JSON, as the Java API reads and writes it.
    data: bytes = field(repr=False)

    _adding: ClassVar[str]

    def __add__(self: _Self, other: _Self) -> _Self:
        if type(other) is not type(self):
            return NotImplemented
        members, data = Worker.current().call([encode({"do": self._adding}), self.data, other.data])
        return type(self)(members["rows"], data)

    def __radd__(self: _Self, other: Literal[0]) -> _Self:
        """Lets `sum` start from 0."""
        return self if other == 0 else NotImplemented


class Partial(_Sum):
    """The statistics of a part of a corpus, from `Scorer.tally`. Add them with + or `sum`, and give the total to
    `Scorer.report`. Add them in the corpus's order, unless each was tallied with its `first_row`."""

    _adding = "add-partials"


class Survey(_Sum):
    """The counts that a metric such as `bertscore:idf=true` needs from all rows, from `Scorer.survey`."""

    _adding = "add-surveys"
