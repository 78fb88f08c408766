"""What scoring returns. Each result outlives its scorer, and can be pickled."""

import html
import json
import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from ._errors import AssayWarning, UsageError, WorkerError, warning

if TYPE_CHECKING:
    import pandas

    from ._worker import LaterForms

_MOST_LINES_SHOWN = 200


@dataclass(frozen=True)
class Result:
    """One metric's result. A score that is undefined or infinite is NaN, and comes with a warning.

    `signature` is the spec that gives the score again. The last four are set in a comparison, except for the baseline.
    """

    score: float
    signature: str
    values: dict[str, float]
    ci95: tuple[float, float] | None = None
    delta: float | None = None
    delta_ci95: tuple[float, float] | None = None
    p_value: float | None = None
    p_adjusted: float | None = None


def number(value: float | None) -> float:
    return math.nan if value is None else float(value)


def _results(metrics: Mapping[str, Any], signed: Mapping[str, Any]) -> dict[str, Result]:
    results = {}
    for key, tree in metrics.items():
        others: dict[str, Any] = {
            name: tuple(map(number, tree[name])) if name.endswith("ci95") else number(tree[name])
            for name in ("ci95", "delta", "delta_ci95", "p_value", "p_adjusted")
            if tree.get(name) is not None
        }
        values = {name: number(value) for name, value in tree["values"].items()}
        results[key] = Result(number(tree["score"]), signed[key]["signature"], values, **others)
    return results


class _Outcome:
    _later: "LaterForms | None" = None

    def __init__(self, reply: Mapping[str, Any], row_lines: bytes | None = None) -> None:
        self._row_lines = row_lines
        self._forms: dict[str, str] = reply["forms"]
        self._later = reply.get("later")
        self._tree: dict[str, Any] = json.loads(self._forms["json"])
        #: The reasons why a score may not be what you think. Each was also issued as a Python warning.
        self.warnings: list[AssayWarning] = [warning(**each) for each in reply["warnings"]]
        #: How many rows were scored, and how many bad ones were skipped.
        self.rows: int = self._tree["rows"]
        self.skipped: int = self._tree["skipped"]
        #: The verdict of each gate, such as `fail_under`. Only `assert_passed` raises for a failed one.
        self.gates: list[dict[str, Any]] = self._tree.get("gates", [])

    @property
    def passed(self) -> bool:
        """Whether no gate failed."""
        return all(gate["passed"] for gate in self.gates)

    def assert_passed(self) -> None:
        """Raises an AssertionError that gives each failed gate, for a test."""
        __tracebackhide__ = True  # pytest then points at the test's own line.
        if not self.gates:
            raise UsageError('there is no gate, so this could never fail. Add one, such as fail_under={"KEY": X}.')
        if failed := [gate["message"] for gate in self.gates if not gate["passed"]]:
            lines = [f"{len(failed)} of {len(self.gates)} gates failed:", *failed]
            raise AssertionError("\n  ".join(lines) + f"\n\n{self!r}")

    def row_scores(self) -> list[dict[str, Any]]:
        """Returns a dict for each row that was scored: `row`, counting from 1, any `id` and `keep`, and the figures.

        Of several systems, each has its own dict, with `system`, and under KEY.delta its score less the first system's.
        """
        if self._row_lines is None:
            raise UsageError("this report kept no rows. A report of partial results, or with per_row=False, has none.")
        several = "systems" in self._tree
        metrics = (self._tree["systems"][0] if several else self._tree)["metrics"]
        figures = [*metrics, *(f"{key}.{name}" for key in metrics for name in metrics[key].get("values", ()))]
        figures += [f"{key}.delta" for key in metrics if several]
        rows: list[dict[str, Any]] = json.loads(b"[" + self._row_lines.rstrip().replace(b"\n", b",") + b"]")
        for row in rows:
            row.update({name: number(row[name]) for name in figures})
        return rows

    def to_pandas(self) -> "pandas.DataFrame":
        """Returns `row_scores` as a frame. Its index is each row's position in the input, from 0."""
        import pandas

        rows = self.row_scores()
        return pandas.DataFrame(rows, index=[row["row"] - 1 for row in rows])

    def to_json(self) -> str:
        """Returns what the command line prints with `--format json`."""
        return self._forms["json"]

    def to_dict(self) -> dict[str, Any]:
        """Returns the members of `to_json`."""
        return dict(json.loads(self.to_json()))

    def render(self, format: str) -> str:
        """Returns a form that `--format` names, such as "markdown". The page, "html", needs the option html=True."""
        if format != "json" and format not in self._all_forms():
            if format != "html" and "table" not in self._forms:
                raise WorkerError(f'the worker ended before it wrote the form "{format}". Score again, or use to_json.')
            remedy = "Score with html=True" if format == "html" else f"It has: {', '.join(self._forms)}"
            raise UsageError(f'the result has no form "{format}". {remedy}.')
        return self._forms[format]

    def _all_forms(self) -> dict[str, str]:
        if later := self._later:
            self._forms, self._later = later.get() | self._forms, None
        return self._forms

    def __getstate__(self) -> dict[str, Any]:
        self._all_forms()
        return self.__dict__

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Outcome) and self._tree == other._tree

    def __repr__(self) -> str:
        return self._all_forms().get("table", self.to_json()).rstrip("\n")

    def _repr_html_(self) -> str:
        lines = list(self._lines())
        names = list(dict.fromkeys(name for line in lines for name in line))
        head = "".join(f"<th>{html.escape(name)}</th>" for name in names)
        body = "".join(
            "<tr>" + "".join(f"<td>{html.escape(_cell(line.get(name)))}</td>" for name in names) + "</tr>"
            for line in lines[:_MOST_LINES_SHOWN]
        )
        notes = [f"{len(lines) - _MOST_LINES_SHOWN} more lines are not shown."] * (len(lines) > _MOST_LINES_SHOWN)
        notes += [f"Warning: {each}" for each in self.warnings]
        notes += [f"Gate failed: {gate['message']}" for gate in self.gates if not gate["passed"]]
        paragraphs = "".join(f"<p>{html.escape(note)}</p>" for note in notes)
        return f"<table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>{paragraphs}"

    def _lines(self) -> Iterator[dict[str, Any]]:
        raise NotImplementedError


def _cell(value: object) -> str:
    if isinstance(value, tuple):
        return " to ".join(map(_cell, value))
    if isinstance(value, dict):
        return ", ".join(f"{name} {_cell(item)}" for name, item in value.items())
    if isinstance(value, float):
        return f"{value:.0f}" if abs(value) >= 1000 else f"{value:.4g}"
    return "" if value is None else str(value)


def _line(key: str, result: Result, *names: str) -> dict[str, Any]:
    figures = {name: getattr(result, name) for name in ("score", "ci95", *names)}
    return {"metric": key, **{name: figure for name, figure in figures.items() if figure is not None}}


class Report(_Outcome, Mapping[str, Result]):
    """One system's results, by each metric's key: `report["bleu"].score`."""

    def __init__(self, reply: Mapping[str, Any], row_lines: bytes | None = None) -> None:
        super().__init__(reply, row_lines)
        metrics = self._tree["metrics"]
        self._results = _results(metrics, metrics)
        #: The results of each group of `by`.
        self.groups: dict[str, dict[str, Result]] = {
            name: _results(group["metrics"], metrics) for name, group in self._tree.get("groups", {}).items()
        }

    @property
    def scores(self) -> dict[str, float]:
        """Each metric's score, ready to log."""
        return {key: result.score for key, result in self._results.items()}

    def __getitem__(self, key: str) -> Result:
        if key not in self._results:
            raise KeyError(f"the report has no {key!r}. It has: {', '.join(self)}.")
        return self._results[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self._results)

    def __len__(self) -> int:
        return len(self._results)

    def _lines(self) -> Iterator[dict[str, Any]]:
        for group, results in [("all rows", self._results), *self.groups.items()]:
            for key, result in results.items():
                yield {**({"group": group} if self.groups else {}), **_line(key, result, "values")}


class Comparison(_Outcome, Mapping[str, Mapping[str, Result]]):
    """Systems against the first, by name and then by metric: `comparison["new"]["chrf"].p_value`."""

    def __init__(self, reply: Mapping[str, Any], row_lines: bytes | None = None) -> None:
        super().__init__(reply, row_lines)
        signed = self._tree["systems"][0]["metrics"]

        def by_name(tree: Mapping[str, Any]) -> dict[str, dict[str, Result]]:
            return {system["name"]: _results(system["metrics"], signed) for system in tree["systems"]}

        self._systems = by_name(self._tree)
        #: The systems within each group of `by`.
        self.groups = {name: by_name(group) for name, group in self._tree.get("groups", {}).items()}

    def __getitem__(self, name: str) -> Mapping[str, Result]:
        return self._systems[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._systems)

    def __len__(self) -> int:
        return len(self._systems)

    def _lines(self) -> Iterator[dict[str, Any]]:
        for name, results in self._systems.items():
            for key, result in results.items():
                yield {"system": name, **_line(key, result, "delta", "delta_ci95", "p_value", "p_adjusted")}


class Ranking(Comparison):
    """Systems by name, best first."""

    @property
    def clusters(self) -> dict[str, int]:
        """Each system's cluster, from 1. All in one cluster are significantly better than all in the next."""
        return {system["name"]: system["cluster"] for system in self._tree["systems"]}

    @property
    def pairs(self) -> list[dict[str, Any]]:
        """The test of every pair."""
        return list(self._tree["pairs"])

    def _lines(self) -> Iterator[dict[str, Any]]:
        clusters = self.clusters
        return ({"cluster": clusters[line["system"]], **line} for line in super()._lines())
