"""What the public functions take."""

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Protocol


class _Frame(Protocol):
    @property
    def columns(self) -> object: ...


Path = str | os.PathLike[str]

#: A spec or a function, or a list of them.
Metrics = str | Callable[..., Any] | Sequence[str | Callable[..., Any]]

#: A text for each row. A number stands for its digits.
Texts = Iterable[str | float]

#: For each row, a text or several.
References = Iterable[str | float | Iterable[str]]

#: Rows, a dict of columns, a frame, a data set, or paths.
Data = Iterable[Any] | _Frame | Path

#: A file, or a dict of query to a dict of document to number.
Search = Path | Mapping[Any, Mapping[Any, float]]

Files = Path | Iterable[Path]
