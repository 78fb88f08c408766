"""`load`, which stands in for Hugging Face evaluate's."""

import inspect
from collections.abc import Iterable
from typing import Any

from . import _texts
from ._errors import InputError, UsageError
from ._evaluate_metrics import METRICS, Items, as_labels, as_squad_rows, refuse


class Metric:
    """Stands in for what `evaluate.load` returns."""

    def __init__(self, name: str, *, multilabel: bool = False) -> None:
        self.name = name
        self._multilabel = multilabel
        self._predictions: Items = []
        self._references: Items = []
        # The rows of a compute that failed are kept for another try, until new rows come.
        self._were_tried = False

    def __len__(self) -> int:
        return len(self._predictions)

    def __repr__(self) -> str:
        return f"assay.load({self.name!r})"

    def add(
        self, *, prediction: Any = None, reference: Any = None, predictions: Any = None, references: Any = None
    ) -> None:
        """Keeps one row for the next `compute`. As in evaluate, the names in the plural take one row too."""
        prediction = predictions if prediction is None else prediction
        reference = references if reference is None else reference
        self.add_batch(predictions=[prediction], references=None if reference is None else [reference])

    def add_batch(self, *, predictions: Iterable[Any], references: Iterable[Any] | None = None) -> None:
        """Keeps some rows for the next `compute`."""
        outputs, answers = self._read(_texts.as_list(predictions, "predictions"), "predictions"), []
        if self.name != "perplexity":
            answers = _texts.as_list(references, "references")
            _texts.check_lengths(outputs, answers)
            answers = self._read(answers, "references")
            _refuse_joined_references(answers)
        elif references is not None:
            raise UsageError("perplexity takes no references. Leave them out.")
        if self._were_tried:
            self._forget()
        self._predictions += outputs
        self._references += answers

    def compute(
        self, *, predictions: Iterable[Any] | None = None, references: Iterable[Any] | None = None, **arguments: Any
    ) -> Any:
        """Scores the rows that were added and those given here, and forgets them. WER and CER give a bare number."""
        if predictions is not None or references is not None:
            self.add_batch(predictions=_texts.as_list(predictions, "predictions"), references=references)
        if not self._predictions:
            raise InputError("there is nothing to score. Give predictions, or call add_batch first.")
        self._were_tried = True
        compute = METRICS[self.name]
        known = list(inspect.signature(compute).parameters)[2:]
        for argument in arguments.keys() - known:
            raise UsageError(f"{self.name} has no argument {argument!r}. It takes: {', '.join(known) or 'none'}.")
        result = compute(self._predictions, self._references, **arguments)
        self._forget()
        return result

    def _read(self, values: Items, argument: str) -> Items:
        if self._multilabel:
            places = (f"{argument}[{index}]" for index in range(len(values)))
            return [" ".join(as_labels(_texts.as_list(row, at), at)) for row, at in zip(values, places, strict=True)]
        if self.name in ("accuracy", "f1"):
            return as_labels(values, argument)
        if self.name == "squad":
            return as_squad_rows(values, argument)
        several = argument == "references" and self.name not in ("wer", "cer", "exact_match")
        return _texts.check(values, argument, several=several)

    def _forget(self) -> None:
        self._predictions, self._references, self._were_tried = [], [], False


def load(
    path: str,
    config_name: str | None = None,
    module_type: str | None = None,
    process_id: int = 0,
    num_process: int = 1,
    cache_dir: object = None,
    experiment_id: object = None,
    keep_in_memory: bool = False,
    download_config: object = None,
    download_mode: object = None,
    revision: object = None,
    *,
    seed: object = None,
    trust_remote_code: object = None,
    **others: object,
) -> Metric:
    """Returns a metric that takes the arguments of `evaluate.load(path)`, and gives its keys and scales.

    Nothing is downloaded or cached, so the arguments about that are ignored.
    """
    name = str(path).removeprefix("evaluate-metric/")
    if name not in METRICS:
        raise UsageError(f"load knows {', '.join(METRICS)}, and not {name!r}. assay.score has every metric.")
    if num_process != 1 or process_id != 0:
        raise UsageError("load cannot gather rows from num_process processes. Add up each one's Scorer.tally instead.")
    refuse("load", module_type=module_type not in (None, "metric"), revision=revision not in (None, "main"))
    refuse("load", **dict.fromkeys(others, True))
    if name == "f1" and config_name == "multilabel":
        raise UsageError('f1 has no "multilabel" config here. Score each label\'s column by itself.')
    return Metric(name, multilabel=name == "accuracy" and config_name == "multilabel")


def _refuse_joined_references(references: Items) -> None:
    for index, item in enumerate(references):
        if "<OR>" in (item if isinstance(item, str) else str(item)):
            raise InputError(f"references[{index}] holds <OR>, where Assay would split it and evaluate would not.")
