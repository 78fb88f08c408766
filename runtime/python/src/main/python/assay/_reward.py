"""A metric as a reward function for TRL's trainers."""

import math
from collections.abc import Callable, Sequence
from typing import Any

from . import _inputs, _texts
from ._errors import InputError
from ._scorer import Scorer

_GOLD_COLUMNS = ("references", "reference", "answer", "ground_truth", "solution")

# TRL passes these beside the data set's columns, and no metric reads them.
_NOT_COLUMNS = ("completion_ids", "environments")


class Reward:
    """What `assay.reward` returns. It can be pickled."""

    def __init__(self, scorer: Scorer, references: str | None, key: str | None) -> None:
        self._scorer, self._references = scorer, references
        #: The metric's key. TRL logs the reward under it.
        self.__name__ = key or scorer._only_key()

    def __repr__(self) -> str:
        return f"assay.reward({self.__name__!r})"

    def __call__(
        self, completions: Sequence[Any], *, prompts: Sequence[Any] | None = None, **others: Any
    ) -> list[float | None]:
        """Returns each completion's score, or None where it has no gold or no score."""
        completions = _texts.as_list(completions, "completions")
        columns = {
            name: _texts.as_list(values, name)
            for name, values in {"prompt": prompts, **others}.items()
            if name not in _NOT_COLUMNS and (isinstance(values, list | tuple) or hasattr(values, "tolist"))
        }
        gold = self._references or next((name for name in _GOLD_COLUMNS if name in columns), None)
        indexes: Sequence[int] = range(len(completions))
        if gold is not None:
            if gold not in columns:
                raise InputError(f'there is no column "{gold}". Give references= one of: {", ".join(columns)}.')
            _texts.check_lengths(completions, columns[gold], "completions")
            columns["references"] = columns[gold]
            columns.pop("reference", None)  # The engine would ask which of the two is meant.
            # In a data set of mixed tasks, another task's rows have None here.
            indexes = [
                index for index, value in enumerate(columns["references"]) if value is not None and value == value
            ]
            if self._scorer._reads_only_texts():
                columns = {"references": columns["references"]}
        rewards: list[float | None] = [None] * len(completions)
        rows = _inputs.some_rows({**columns, "prediction": completions}, indexes, "completions")
        for index, score in zip(indexes, self._scorer._row_scores(rows, len(indexes), self.__name__), strict=True):
            rewards[index] = None if math.isnan(score) else score
        return rewards


def reward(
    metric: str | Callable[..., Any], *, references: str | None = None, key: str | None = None, **options: Any
) -> Reward:
    """Returns a function for the `reward_funcs` of TRL's GRPOTrainer. Completions may be texts or chat messages.

    `references` is the data set's column of right answers, by default the first of references, reference, answer,
    ground_truth and solution. `key` picks a value, such as "rougeL.recall". `options` are as for `Scorer`.
    """
    columns = dict(options.pop("columns", None) or {})
    named = columns.pop("references", None)
    return Reward(Scorer(metric, columns=columns, **options), references or named, key)
