"""Metrics that stay open."""

import copy
import operator
import os
from array import array
from collections.abc import Iterable
from typing import Any, TypeVar

from . import _functions, _inputs, _texts
from ._agreement import Agreement
from ._config import Config
from ._errors import InputError, UsageError, warn, warning
from ._evaluator import Evaluator
from ._process import Reply
from ._results import Comparison, Ranking, Report
from ._sums import Partial, Survey
from ._types import Data, Files, Metrics, Path, References, Search, Texts
from ._worker import Worker

_Outcome = TypeVar("_Outcome", bound=Report | Comparison | Agreement)


class Scorer:
    """Some metrics, opened once and called often. It is safe across threads, `fork`, `spawn` and pickling.

    >>> reward = Scorer("rougeL")
    >>> reward(["the ferry left"], ["the ferry sailed"])
    [0.6666666666666666]

    `metrics` is a spec, such as "rougeL:stem=true", a function (see `assay.metric`), or a list of them. With none, the
    rows' fields decide. `options` are the command line's flags, with underscores: by="topic", ci=True. They override
    those of `config`, the path of an assay.json.
    """

    def __init__(
        self,
        metrics: Metrics | None = None,
        *,
        config: Path | None = None,
        plugins: Files = (),
        threads: int | None = None,
        survey: Survey | None = None,
        **options: Any,
    ) -> None:
        if threads is not None and type(threads) is not int:
            raise UsageError("threads must be a whole number.")
        if "rows" in options:
            raise UsageError("rows is not an option. Pass the rows as the first argument of score.")
        folders = [plugins] if isinstance(plugins, str | os.PathLike) else plugins
        specs, functions = _functions.split(metrics)
        request = copy.deepcopy({"metrics": specs, **options})
        file = None if config is None else Config(config)
        self._set_up(
            file.settings(request) if file else request,
            {
                "plugins": list(map(_inputs.absolute, folders)),
                "threads": threads,
                "config": file,
            },
            survey,
            functions,
        )
        self._evaluator().open()

    def _set_up(
        self,
        request: dict[str, Any],
        engine: dict[str, Any],
        survey: Survey | None,
        functions: dict[str, _functions.Function] | None = None,
    ) -> None:
        self._request, self._engine, self._survey, self._functions = request, engine, survey, functions or {}
        self._worker: Worker | None = None
        self._for_reports: Evaluator | None = None
        self._for_rows: Evaluator | None = None
        self._closed = False

    def __getstate__(self) -> tuple[Any, ...]:
        return self._request, self._engine, self._survey, self._functions

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        self._set_up(*state)

    def __repr__(self) -> str:
        return f"Scorer({', '.join(f'{name}={value!r}' for name, value in self._request.items())})"

    def __call__(
        self,
        predictions: Texts,
        references: References | None = None,
        *,
        key: str | None = None,
        **fields: Iterable[Any],
    ) -> list[float]:
        """Returns each row's score, or NaN where a row has none.

        An item of `references` is a text or a list of texts. `key` picks one of several metrics, or a value such as
        "rougeL.recall". `fields` are further lists that a metric reads, such as prompt=[...].
        """
        key = key or self._only_key()
        predictions = _texts.as_list(predictions, "predictions")
        return self._row_scores(_inputs.texts(predictions, references, others=fields), len(predictions), key)

    def pairwise(self, candidates: Texts, references: Texts, *, key: str | None = None) -> list[list[float]]:
        """Returns every candidate's score against every reference, for minimum Bayes risk decoding.

        Item [i][j] is the row score of candidates[i] with references[j] alone, or NaN if that row has none.
        """
        evaluator = self._row_evaluator()
        sides = {
            name: _texts.check(_texts.as_list(texts, name), name)
            for name, texts in (("candidates", candidates), ("references", references))
        }
        scores = array("d", evaluator.call("pairwise", [], key=key or self._only_key(), **sides)[1])
        width = len(sides["references"])
        return [scores[line * width : (line + 1) * width].tolist() for line in range(len(sides["candidates"]))]

    def score(
        self,
        data: Data | None = None,
        *,
        predictions: Texts | Files | None = None,
        references: References | Files | None = None,
        run: Search | None = None,
        qrels: Search | None = None,
    ) -> Report:
        """Scores one system. See `assay.score`."""
        rows = _inputs.one(data, predictions, references, run, qrels)
        self._add_gold([rows], references, qrels)
        return _warned(self._score(rows))

    def compare(
        self, systems: Data, *, references: References | Files | None = None, qrels: Search | None = None
    ) -> Comparison:
        """Tests systems against the first. See `assay.compare`."""
        return _warned(Comparison(*self._contest("compare", systems, references, qrels)))

    def rank(
        self, systems: Data, *, references: References | Files | None = None, qrels: Search | None = None
    ) -> Ranking:
        """Sorts systems, and tests every pair. See `assay.rank`."""
        return _warned(Ranking(*self._contest("rank", systems, references, qrels)))

    def agree(self, data: Data, *, references: References | Files | None = None) -> Agreement:
        """Measures agreement with the labels that the option `human` names. See `assay.agree`."""
        rows = _inputs.one(data, None, references, None, None)
        self._add_gold([rows], references, None)
        return _warned(Agreement(*self._run_keeping_rows("agree", [rows])))

    def tally(
        self,
        data: Data | None = None,
        *,
        predictions: Texts | Files | None = None,
        references: References | Files | None = None,
        first_row: int | None = None,
    ) -> Partial:
        """Scores a part of a corpus, which may be empty. `first_row` is its place in the whole, counting from 1."""
        return self._tally(self._part(data, predictions, references, first_row))

    def survey(
        self,
        data: Data | None = None,
        *,
        predictions: Texts | Files | None = None,
        references: References | Files | None = None,
        first_row: int | None = None,
    ) -> Survey:
        """Makes the first pass over a part of a corpus. Give the sum of all parts to Scorer(..., survey=)."""
        members, stored = _run(self._evaluator(), "survey", [self._part(data, predictions, references, first_row)])
        return Survey(members["rows"], stored)

    def report(self, total: Partial) -> Report:
        """Reports on the sum of a corpus's parts, as `score` would on the whole."""
        return _warned(self._report(total))

    def close(self) -> None:
        """Frees the metrics, as garbage collection of the scorer also does."""
        self._closed = True
        self._for_reports = self._for_rows = self._worker = None

    def __enter__(self) -> "Scorer":
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def _row_scores(self, rows: _inputs.Input, count: int, key: str) -> list[float]:
        evaluator = self._row_evaluator()
        if not count:
            return []
        members, scores = _run(evaluator, "row-scores", [rows], key=key, count=count)
        for each in members.get("warnings", ()):
            warn(warning(**each))
        return array("d", scores).tolist()

    def _score(self, rows: _inputs.Input) -> Report:
        return Report(*self._run_keeping_rows("score", [rows]))

    def _run_keeping_rows(self, do: str, inputs: list[_inputs.Input]) -> tuple[dict[str, Any], bytes | None]:
        keeps_rows = self._request.get("per_row") is not False
        members, lines = _run(self._evaluator(), do, inputs, rows=keeps_rows or None, html=self._html())
        return members, lines if keeps_rows else None

    def _add_gold(self, inputs: list[_inputs.Input], references: Any, qrels: Any) -> None:
        if (config := self._engine.get("config")) and references is None and qrels is None:
            config.add_gold(inputs)

    def _part(self, data: Any, predictions: Any, references: Any, first_row: int | None) -> _inputs.Input:
        part = _inputs.one(data, predictions, references, None, None)
        self._add_gold([part], references, None)
        if first_row is not None:
            part.description["first_row"] = operator.index(first_row)
        return part

    def _tally(self, part: _inputs.Input) -> Partial:
        members, stored = _run(self._evaluator(), "tally", [part])
        return Partial(members["rows"], stored)

    def _report(self, total: Partial) -> Report:
        if not isinstance(total, Partial):
            raise UsageError("report takes the sum of what tally returns, such as sum(partials).")
        return Report(self._evaluator().call("report", [total.data], html=self._html())[0])

    def _statistics(self, total: Partial) -> dict[str, dict[str, float]]:
        return self._evaluator().call("statistics", [total.data])[0]

    def _contest(self, do: str, systems: Data, references: Any, qrels: Any) -> tuple[dict[str, Any], bytes | None]:
        in_one_table = self._request.get("systems_from") is not None or bool(self._request.get("models"))
        if (config := self._engine.get("config")) and not in_one_table:
            systems = config.with_baseline(systems)
        inputs = _inputs.several(systems, references, qrels, in_one_table)
        self._add_gold(inputs, references, qrels)
        return self._run_keeping_rows(do, inputs)

    def _html(self) -> bool | None:
        return True if self._request.get("html") else None

    def _evaluator(self) -> Evaluator:
        evaluator = self._for_reports = self._for_reports or self._make_evaluator(self._request)
        return evaluator

    def _row_evaluator(self) -> Evaluator:
        if opened := self._for_rows:
            return opened
        evaluator = self._evaluator()
        evaluator.open()
        request = {name: value for name, value in self._request.items() if name not in evaluator.for_reports}
        if request != self._request:
            evaluator = self._make_evaluator(request)
            evaluator.open()
        self._for_rows = evaluator
        return evaluator

    def _make_evaluator(self, request: dict[str, Any]) -> Evaluator:
        if self._closed:
            raise UsageError("this scorer is closed. Make another.")
        worker = self._worker = self._worker or Worker.current()
        if request.get("html") not in (None, True, False):
            raise UsageError('html is True or False. The result\'s render("html") then gives the page.')
        request = {**request, "threads": self._engine["threads"]}
        members = {"request": request, "survey": self._survey and True, "plugins": self._engine["plugins"]}
        return Evaluator(worker, members, [self._survey.data] if self._survey else [], self._functions)

    def _reads_only_texts(self) -> bool:
        """Whether a row's columns beside its prediction and references make no difference."""
        return {*self._row_evaluator().fields} <= {"prediction", "references"} and not self._request.get("columns")

    def _only_key(self) -> str:
        evaluator = self._row_evaluator()
        if len(evaluator.keys) == 1:
            return evaluator.keys[0]
        if evaluator.keys:
            raise UsageError(f"this scorer has the metrics {', '.join(evaluator.keys)}. Pick one with key=.")
        raise UsageError('this scorer names no metric. Make one that does, such as Scorer("rougeL").')


def _run(evaluator: Evaluator, do: str, inputs: list[_inputs.Input], /, **members: object) -> Reply:
    parts = [part for each in inputs for part in each.parts]
    try:
        return evaluator.call(do, parts, inputs=[each.description for each in inputs], **members)
    except InputError as error:
        for each in inputs:
            each.point_at_index(error)
        raise


def _warned(outcome: _Outcome) -> _Outcome:
    for each in outcome.warnings:
        warn(each)
    return outcome
