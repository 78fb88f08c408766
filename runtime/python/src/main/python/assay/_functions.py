"""Python functions as metrics. The engine finds each row's fields, and FunctionScorer.java sends them here."""

import functools
import inspect
import math
import operator
import sys
from array import array
from collections.abc import Callable, Iterable, Mapping, Sequence, Set
from typing import Any, Literal, overload

from ._errors import AssayError, RunError, UsageError
from ._specs import spec

Better = Literal["higher", "lower"]

_KINDS = {"str": ":text", "int": ":number", "float": ":number"}
_LONGEST_PROBLEM = 200


class Function:
    """A function that serves as a metric, from `assay.metric`. It can still be called as before."""

    __wrapped__: Callable[..., Any]

    def __init__(
        self, function: Callable[..., Any], name: str | None, batched: bool, better: Better, samples: str | None
    ) -> None:
        functools.update_wrapper(self, function, updated=())
        self.__name__ = name or _name_of(function)
        if self.__name__ == "<lambda>":
            raise UsageError('a lambda has no name to report it by. Write assay.metric(lambda ..., name="NAME").')
        if better not in ("higher", "lower"):
            raise UsageError('better is "higher" or "lower".')
        self.batched, self.better, self.samples = batched, better, samples
        self._parameters = _parameters_of(function, self.__name__)

    def __call__(self, *arguments: Any, **keywords: Any) -> Any:
        return self.__wrapped__(*arguments, **keywords)

    def __repr__(self) -> str:
        return f"assay.metric({self.__name__})"

    def __getstate__(self) -> tuple[Any, ...]:
        # Pickle finds a function by its name. After a decorator, that name leads to this object instead.
        function = self.__wrapped__
        if inspect.isfunction(function) and _found_under_name(function) is self:
            function.__qualname__ += ".__wrapped__"
        return function, self.__name__, self.batched, self.better, self.samples

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        Function.__init__(self, *state)

    @property
    def spec(self) -> str:
        """The spec that FunctionMetric.java reads."""
        fields = [each.name + self._kind(each) + "?" * (each.default is not each.empty) for each in self._parameters]
        return spec("python", function=self.__name__, fields="+".join(fields), better=self.better, samples=self.samples)

    def _kind(self, parameter: inspect.Parameter) -> str:
        """A type hint says how to read a CSV's cell, which has no type of its own."""
        hint = parameter.annotation
        written = (hint if isinstance(hint, str) else inspect.formatannotation(hint)).replace(" | None", "")
        for name, kind in _KINDS.items():
            if written == (f"list[{name}]" if self.batched else name):
                return kind
        return ""

    def _arguments(self, columns: list[list[Any]]) -> list[Any]:
        """Puts each parameter's default where a row lacks its field."""
        filled = []
        for each, column in zip(self._parameters, columns, strict=True):
            if each.default is each.empty:
                filled.append(column)
            elif self.batched and all(value is None for value in column):
                filled.append(each.default)
            else:
                filled.append([each.default if value is None else value for value in column])
        return filled

    def _by_position(self) -> Callable[..., Any]:
        names = [each.name for each in self._parameters if each.kind is each.KEYWORD_ONLY]
        if not names:
            return self.__wrapped__
        cut = len(self._parameters) - len(names)
        return lambda *values: self.__wrapped__(*values[:cut], **dict(zip(names, values[cut:], strict=True)))


@overload
def metric(
    function: Callable[..., Any],
    /,
    *,
    name: str | None = None,
    batched: bool = False,
    better: Better = "higher",
    samples: str | None = None,
) -> Function: ...


@overload
def metric(
    *, name: str | None = None, batched: bool = False, better: Better = "higher", samples: str | None = None
) -> Callable[[Callable[..., Any]], Function]: ...


def metric(
    function: Callable[..., Any] | None = None,
    /,
    *,
    name: str | None = None,
    batched: bool = False,
    better: Better = "higher",
    samples: str | None = None,
) -> Function | Callable[[Callable[..., Any]], Function]:
    """Makes a function a metric, whose score is the mean of the rows. Its name is its key.

    >>> @metric(better="lower")
    ... def words(prediction):
    ...     return len(prediction.split())

    Its parameters name fields, and it returns a number, a bool, or None where it has no score. With `batched`, each
    parameter is a list with an item for each row, and it returns a list. `samples` is as in a spec, such as "pass@4".
    """
    if function is None:
        return lambda later: Function(later, name, batched, better, samples)
    return Function(function, name, batched, better, samples)


def split(metrics: Any) -> tuple[Any, dict[str, Function]]:
    """Returns the `metrics` argument with a spec for each function, and the functions by name."""
    items = [metrics] if callable(metrics) else metrics
    if not isinstance(items, list | tuple):
        return metrics, {}
    made = [metric(item) if callable(item) and not isinstance(item, Function) else item for item in items]
    functions: dict[str, Function] = {}
    for each in made:
        if isinstance(each, Function) and functions.setdefault(each.__name__, each) is not each:
            raise UsageError(f'two functions are named {each.__name__}. Rename one with assay.metric(f, name="NAME").')
    return [each.spec if isinstance(each, Function) else each for each in made], functions


class Run:
    """Calls functions for the engine during one of its runs, and keeps their exceptions for the end."""

    def __init__(self, functions: Mapping[str, Function], skips_bad_rows: bool) -> None:
        self._functions = functions
        self._skips_bad_rows = skips_bad_rows
        self._exceptions: dict[str, Exception] = {}
        self._fatal: AssayError | None = None

    def answer(self, function: str, columns: list[list[Any]]) -> tuple[dict[str, Any], bytes]:
        """Returns the problems of any bad rows, by index, and each row's score, which is NaN if it has none."""
        try:
            if function not in self._functions:
                raise UsageError(f"the spec of {function} has no code to run. Put the function itself in metrics.")
            if self._fatal is None:
                return self._score(self._functions[function], columns)
        except AssayError as error:
            self._fatal = error
        return {"error": "a Python function failed."}, b""

    def raise_failure(self, error: AssayError | None) -> None:
        """Takes the engine's error, if any, and raises it with the traceback of the function that caused it."""
        if self._fatal:
            raise self._fatal
        if error is None and self._exceptions:
            problem, exception = next(iter(self._exceptions.items()))
            raise RunError(problem) from exception
        if error:
            named = (exception for problem, exception in self._exceptions.items() if problem in str(error))
            raise error from next(named, next(iter(self._exceptions.values()), None))

    def _score(self, function: Function, columns: list[list[Any]]) -> tuple[dict[str, Any], bytes]:
        problems: dict[int, str] = {}
        count, call = len(columns[0]), function._by_position()
        if not function.batched:
            results = self._each(function, call, zip(*function._arguments(columns), strict=True), problems)
        else:
            try:
                results = call(*function._arguments(columns))
            except Exception as error:
                results = self._find_bad_rows(function, columns, error, problems)
            else:
                results = _as_list(function, results, count)
        results += [math.nan] * (count - len(results))
        return {"problems": problems}, _as_scores(function, results).tobytes()

    def _each(
        self, function: Function, call: Callable[..., Any], rows: Iterable[Sequence[Any]], problems: dict[int, str]
    ) -> list[Any]:
        results = []
        for row in rows:
            try:
                results.append(call(*row))
            except Exception as error:
                problem = f"{function.__name__} raised {error!r}"[:_LONGEST_PROBLEM].replace("\n", " ") + "."
                problems[len(results)] = problem
                results.append(math.nan)
                if not self._skips_bad_rows:
                    self._exceptions.setdefault(problem, error)
                    break
        return results

    def _find_bad_rows(
        self, function: Function, columns: list[list[Any]], error: Exception, problems: dict[int, str]
    ) -> list[Any]:
        """Gives a batched function each row alone, after it failed on them together."""

        def alone(*row: Any) -> Any:
            return _as_list(function, function._by_position()(*function._arguments([[value] for value in row])), 1)[0]

        results = self._each(function, alone, zip(*columns, strict=True), problems)
        if not problems:
            message = f"{function.__name__} raised {error!r} on a batch of {len(results)} rows, but on none alone."
            raise RunError(message) from error
        return results


def _as_list(function: Function, results: Any, count: int) -> list[Any]:
    if hasattr(results, "tolist"):
        results = results.tolist()
    if isinstance(results, Iterable) and not isinstance(results, str | bytes | Mapping | Set):
        try:
            results = list(results)
        except Exception as error:  # A generator's code runs only now.
            raise RunError(f"{function.__name__} raised {error!r}.") from error
        if len(results) == count:
            return list(results)
    found = f"{len(results)} scores" if isinstance(results, list) else f"a {type(results).__name__}"
    raise UsageError(f"{function.__name__} is batched, and returned {found} for {count} rows. Return one for each.")


def _as_scores(function: Function, results: list[Any]) -> "array[float]":
    try:
        return array("d", [math.nan if result is None else result for result in results])
    except (TypeError, ValueError, OverflowError, RuntimeError) as error:
        raise UsageError(f"{function.__name__} must return a number, a bool or None for a row: {error}.") from None


def _name_of(function: Callable[..., Any]) -> str:
    if isinstance(function, functools.partial):
        return _name_of(function.func)
    return str(getattr(function, "__name__", type(function).__name__))


def _parameters_of(function: Callable[..., Any], name: str) -> list[inspect.Parameter]:
    if inspect.iscoroutinefunction(function):
        raise UsageError(f"{name} is async. Wrap it in a function with batched=True that calls asyncio.run.")
    try:
        every = inspect.signature(function).parameters.values()
    except (TypeError, ValueError):
        every = inspect.Signature().parameters.values()
    bound = function.keywords if isinstance(function, functools.partial) else {}
    named = [each for each in every if each.kind not in (each.VAR_POSITIONAL, each.VAR_KEYWORD)]
    if parameters := [each for each in named if each.name not in bound]:
        return parameters
    raise UsageError(f"{name} has no named parameter. Name the fields that it reads, as in f(prediction, references).")


def _found_under_name(function: Callable[..., Any]) -> object:
    try:
        return operator.attrgetter(function.__qualname__)(sys.modules.get(function.__module__))
    except AttributeError:
        return None
