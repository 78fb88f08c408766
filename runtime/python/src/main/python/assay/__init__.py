"""Scores LLM output with the numbers of the reference tools.

>>> import assay
>>> report = assay.score(predictions=["the ferry left at nine"], references=["the ferry left at ten"], metrics="rouge1")
>>> round(report["rouge1"].score, 2)
0.8
"""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING, Any

from ._errors import AssayError, AssayWarning, InputError, RunError, UsageError, WorkerError
from ._types import Data, Files, Metrics, References, Search, Texts
from ._worker import Worker

if TYPE_CHECKING:
    from ._agreement import Agreement, Figure
    from ._evaluate import Metric, load
    from ._functions import Function, metric
    from ._results import Comparison, Ranking, Report, Result
    from ._reward import Reward, reward
    from ._scorer import Scorer
    from ._sums import Partial, Survey
else:
    # These are imported on first use, so that a first score can start Java before them.
    def __getattr__(name: str) -> Any:
        if name in __all__:
            for module in ("_scorer", "_results", "_sums", "_agreement", "_functions", "_reward", "_evaluate"):
                if found := getattr(import_module(f".{module}", __name__), name, None):
                    return globals().setdefault(name, found)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})


__all__ = [
    "Agreement",
    "AssayError",
    "AssayWarning",
    "Comparison",
    "Figure",
    "Function",
    "InputError",
    "Metric",
    "Partial",
    "Ranking",
    "Report",
    "Result",
    "Reward",
    "RunError",
    "Scorer",
    "Survey",
    "UsageError",
    "WorkerError",
    "agree",
    "compare",
    "load",
    "metric",
    "rank",
    "reward",
    "score",
]


def score(
    data: Data | None = None,
    *,
    predictions: Texts | Files | None = None,
    references: References | Files | None = None,
    run: Search | None = None,
    qrels: Search | None = None,
    metrics: Metrics | None = None,
    **options: Any,
) -> Report:
    """Scores one system.

    Give one of:

    - `data`: a list of dicts, a dict of lists, a pandas or polars frame, a Hugging Face data set, or paths;
    - `predictions` and `references`: lists, in which a row's references are a text or a list of texts, or two Paths;
    - `run` and `qrels`: paths, or dicts of query to a dict of document to number.

    `metrics` and `options` are as for `Scorer`.
    """
    with _open(metrics, **options) as scorer:
        return scorer.score(data, predictions=predictions, references=references, run=run, qrels=qrels)


def compare(
    systems: Data,
    *,
    references: References | Files | None = None,
    qrels: Search | None = None,
    metrics: Metrics | None = None,
    **options: Any,
) -> Comparison:
    """Tests systems against the first, which is the baseline.

    `systems` is a dict of name to anything that `score` takes as data. With `references`, each system is a list of
    predictions or a path; with `qrels`, a run. With systems_from="FIELD", `systems` is one table of them all. With
    models={"NAME": "MODEL", ...}, each model is a system, and `systems` is the one table that they all score.
    """
    with _open(metrics, **options) as scorer:
        return scorer.compare(systems, references=references, qrels=qrels)


def rank(
    systems: Data,
    *,
    references: References | Files | None = None,
    qrels: Search | None = None,
    metrics: Metrics | None = None,
    **options: Any,
) -> Ranking:
    """Sorts systems by the first metric, and tests every pair. The arguments are those of `compare`."""
    with _open(metrics, **options) as scorer:
        return scorer.rank(systems, references=references, qrels=qrels)


def agree(
    data: Data,
    *,
    human: str,
    references: References | Files | None = None,
    metrics: Metrics | None = None,
    **options: Any,
) -> Agreement:
    """Measures how well each metric agrees with people's labels, which are in the field `human` of `data`.

    A row may lack a label, and the result then estimates the mean label of all rows. With systems_from="FIELD" it
    also has agreement by system. The other arguments are those of `score`.
    """
    with _open(metrics, human=human, **options) as scorer:
        return scorer.agree(data, references=references)


def _open(metrics: Metrics | None, **options: Any) -> Scorer:
    Worker.current().start()
    from ._scorer import Scorer

    return Scorer(metrics, **options)
