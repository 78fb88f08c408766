"""What `agree` returns."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from ._results import _Outcome


@dataclass(frozen=True)
class Figure:
    """A number with its 95% interval."""

    value: float
    ci95: tuple[float, float]


class Agreement(_Outcome, Mapping[str, Mapping[str, Figure]]):
    """How well metrics agree with labels, by key and then by figure: `agreement["chrf"]["kendall"].value`.

    A figure that the rows do not define is left out.
    """

    def __init__(self, reply: Mapping[str, Any], row_lines: bytes | None = None) -> None:
        super().__init__(reply, row_lines)
        metrics, best = self._tree["metrics"], self._tree.get("best", {})
        self._figures = {key: _figures(tree) for key, tree in metrics.items()}
        #: How many rows have a label.
        self.labelled: int = self._tree["labelled"]
        #: The metric with the highest Spearman correlation, if several could be compared, and whether it clearly leads.
        self.best: str | None = best.get("metric")
        self.best_is_clear: bool = best.get("clear", False)
        #: With `systems_from`, each metric's `pearson` and `pairwise_accuracy` over the systems.
        self.systems: dict[str, dict[str, float]] = {key: tree.get("systems", {}) for key, tree in metrics.items()}
        #: The rows on which each metric and the label differ most: `row`, any `id`, `label` and `score`.
        self.disagreements: dict[str, list[dict[str, Any]]] = {
            key: tree["disagreements"] for key, tree in metrics.items()
        }

    def __getitem__(self, key: str) -> Mapping[str, Figure]:
        return self._figures[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self._figures)

    def __len__(self) -> int:
        return len(self._figures)

    def _lines(self) -> Iterator[dict[str, Any]]:
        for key, figures in self._figures.items():
            for name, figure in figures.items():
                yield {"metric": key, "figure": name, "value": figure.value, "ci95": figure.ci95}
            for name, value in self.systems[key].items():
                yield {"metric": key, "figure": f"systems.{name}", "value": value}


def _figures(metric: Mapping[str, Any]) -> dict[str, Figure]:
    return {
        name: Figure(float(tree["value"]), (float(tree["ci95"][0]), float(tree["ci95"][1])))
        for name, tree in metric.items()
        if isinstance(tree, dict) and "ci95" in tree
    }
