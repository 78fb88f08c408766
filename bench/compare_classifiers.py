"""Checks `classifier` and `entailment`, row by row, against transformers.

    .build/bench/env/bin/python bench/compare_classifiers.py DATA --work /tmp/agreement

DATA holds mt/de-en and mt/en-zh.
"""

import functools
import sys
from collections.abc import Iterator
from pathlib import Path

from agreement import Case, Row, Scores, main
from classifier_peers import ClassifierPeer
from inputs import PLAIN_SENTENCE, lines

ROWS = 200
CLASSIFIERS = [
    ("cross-encoder/ms-marco-MiniLM-L6-v2", "LABEL_0", "prompt"),
    ("cross-encoder/nli-deberta-v3-xsmall", "entailment", "context"),
    ("distilbert/distilbert-base-uncased-finetuned-sst-2-english", "positive", "none"),
    ("unitary/toxic-bert", "toxic", "none"),
    ("MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli", "entailment", "context"),
    ("FacebookAI/roberta-large-mnli", "entailment", "references"),
]


def peer(model: str, metric: str, rows: list[Row], options: dict[str, str]) -> Scores:
    return {"": getattr(ClassifierPeer(model), metric)(rows, **options)}


def case(metric: str, model: str, rows: list[Row], **options: str) -> Case:
    spec = f"{metric}:model={model}" + "".join(f",{key}={value}" for key, value in options.items())
    return Case(f"{metric}-{Path(model).name}", rows, {spec: functools.partial(peer, model, metric, rows, options)})


def cases(data: Path, _work: Path) -> Iterator[Case]:
    references, outputs = (lines(data / "mt/de-en" / name) for name in ("ref.A.txt", "Online-A.txt"))
    short = sorted({pair for pair in zip(references, outputs, strict=True) if len(pair[0]) > 25})
    short.sort(key=lambda pair: len(pair[0]))
    # One pair in three is mismatched, so that the scores spread.
    pairs = [(short[i + (i % 3 == 0)][0], short[i][1]) for i in range(ROWS - 6)]
    chinese = lines(data / "mt/en-zh/ref.A.txt")
    long, longer = " ".join(references[:40]), " ".join(outputs[20:70])
    pairs += [(long, outputs[3]), (references[25], longer), (long, longer), (longer, long)]
    pairs += [(chinese[1][:30], chinese[2][:30]), ("  Type [SEP] or </s> here 🥞 ", "Crêpes,\nand <pad> tea.")]
    for model, label, pair in CLASSIFIERS:
        rows = [{"prediction": text} | ({} if pair == "none" else {pair: other}) for other, text in pairs]
        yield case("classifier", model, rows, label=label, pair=pair)

    plain = [pair for pair in short if PLAIN_SENTENCE.fullmatch(pair[1])]
    rows = [{"prediction": output, "context": reference} for reference, output in plain[:ROWS]]
    for i in range(0, ROWS, 20):
        several = plain[i : i + 3]
        rows[i] = {"prediction": "\n".join(text for _, text in several), "context": [text for text, _ in several[1:]]}
    rows[1]["context"] = " ".join(text for text, _ in plain[:40])
    for model, label, _ in CLASSIFIERS:
        if label == "entailment":
            yield case("entailment", model, rows)


if __name__ == "__main__":
    sys.exit(main(__doc__, cases))
