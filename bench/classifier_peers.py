"""Row scores of `classifier` and `entailment`, from transformers."""

import itertools
import statistics
from collections.abc import Sequence
from typing import Any

import torch
import transformers as hf

Row = dict[str, Any]

# On a CPU, larger batches are slower.
BATCH_TOKENS = 1024


def listed(value: str | list[str]) -> list[str]:
    return [value] if isinstance(value, str) else value


class ClassifierPeer:
    """One model in fp32, on batches of like length."""

    def __init__(self, name: str) -> None:
        self.tokenizer = hf.AutoTokenizer.from_pretrained(name)
        self.model = hf.AutoModelForSequenceClassification.from_pretrained(name, dtype=torch.float32).eval()
        self.limit = min(self.tokenizer.model_max_length, self.model.config.max_position_embeddings)

    def classifier(self, rows: list[Row], label: str, pair: str = "none") -> list[float]:
        if pair == "none":
            return self._scores([(row["prediction"],) for row in rows], label)
        return self._highest([[(text, row["prediction"]) for text in listed(row[pair])] for row in rows], label)

    def entailment(self, rows: list[Row]) -> list[float]:
        """Each line of a prediction is a sentence, and each text of a context is a chunk."""
        sentences = [row["prediction"].split("\n") for row in rows]
        groups = [
            [(chunk, sentence) for chunk in listed(row["context"])]
            for row, lines in zip(rows, sentences, strict=True)
            for sentence in lines
        ]
        best = iter(self._highest(groups, "entailment"))
        return [statistics.fmean(itertools.islice(best, len(lines))) for lines in sentences]

    def _highest(self, groups: list[list[tuple[str, str]]], label: str) -> list[float]:
        scores = iter(self._scores([pair for group in groups for pair in group], label))
        return [max(itertools.islice(scores, len(group))) for group in groups]

    @torch.inference_mode()
    def _scores(self, inputs: Sequence[tuple[str, ...]], label: str) -> list[float]:
        (column,) = (i for i, name in self.model.config.id2label.items() if name.lower() == label.lower())
        encoded = self.tokenizer(*map(list, zip(*inputs, strict=True)), truncation=True, max_length=self.limit)
        left = sorted(range(len(inputs)), key=lambda i: -len(encoded.input_ids[i]))
        scores = torch.zeros(len(inputs))
        while left:
            size = max(1, BATCH_TOKENS // len(encoded.input_ids[left[0]]))
            batch, left = left[:size], left[size:]
            chosen = {key: [values[i] for i in batch] for key, values in encoded.items()}
            logits = self.model(**self.tokenizer.pad(chosen, return_tensors="pt")).logits
            scores[batch] = self._as_the_pipeline(logits)[:, column]
        return scores.tolist()

    def _as_the_pipeline(self, logits: torch.Tensor) -> torch.Tensor:
        config = self.model.config
        if config.problem_type == "regression":
            return logits
        if config.problem_type == "multi_label_classification" or config.num_labels == 1:
            return logits.sigmoid()
        return logits.softmax(-1)
