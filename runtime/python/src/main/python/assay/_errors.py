"""What Assay raises and warns with."""

import sys
import warnings
from collections.abc import Iterable, Mapping
from typing import Any


class AssayError(Exception):
    """The base of Assay's errors. The message names the place and the remedy."""


class InputError(AssayError, ValueError):
    """A file, a list or a row cannot be scored. `row` is the row at fault, counting from 1, if the engine names one."""

    row: int | None = None


class UsageError(AssayError, ValueError):
    """A metric, an option or an argument is unknown, or cannot work."""


class RunError(AssayError, RuntimeError):
    """The disk, the network, a model or a plugin failed."""


class WorkerError(RunError):
    """The Java process that does the scoring ended, or could not start. The next call starts another."""


class AssayWarning(UserWarning):
    """A score may not be what you think. `rows` has the first few of the `count` rows concerned, counting from 1."""

    code: str = ""
    count: int = 0
    rows: tuple[int, ...] = ()


def error_from(reply: Mapping[str, Any]) -> AssayError:
    message = reply["message"]
    if "assay-models" in message:
        message += ' From Python, install Assay with its "models" extra.'
    if reply["code"] in ("bad-input", "bad-row"):
        error = InputError(message)
        error.row = reply.get("row")
        return error
    return UsageError(message) if reply["code"] == "bad-request" else RunError(message)


def warning(code: str, message: str, count: int = 0, rows: Iterable[int] = ()) -> AssayWarning:
    made = AssayWarning(message)
    made.code, made.count, made.rows = code, count, tuple(rows)
    return made


def warn(caution: AssayWarning) -> None:
    """Warns at the user's own line, however deep in this package the call is."""
    level, frame = 1, sys._getframe()
    while frame.f_back and frame.f_globals.get("__package__") == __package__:
        level, frame = level + 1, frame.f_back
    warnings.warn(caution, stacklevel=level)
