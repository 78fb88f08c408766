"""Checks `classifier` and `entailment`, row by row, against transformers.

    pip install torch transformers
    python bench/compare_classifiers.py DATA --work /tmp/agreement

DATA holds mt/de-en and mt/en-zh. transformers' scores are kept in the work folder, so a second run repeats only Assay.
The exit status is 1 if any row is out of tolerance.
"""

import argparse
import json
import re
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from classifier_peers import ClassifierPeer, Row
from inputs import PLAIN_SENTENCE, lines

ASSAY = Path(__file__).resolve().parent.parent / "assay"
TOLERANCE = 1e-4
ROWS = 200
CLASSIFIERS = [
    ("cross-encoder/ms-marco-MiniLM-L6-v2", "LABEL_0", "prompt"),
    ("cross-encoder/nli-deberta-v3-xsmall", "entailment", "context"),
    ("distilbert/distilbert-base-uncased-finetuned-sst-2-english", "positive", "none"),
    ("unitary/toxic-bert", "toxic", "none"),
    ("MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli", "entailment", "context"),
    ("FacebookAI/roberta-large-mnli", "entailment", "references"),
]


@dataclass
class Case:
    name: str
    model: str
    rows: list[Row]
    options: dict[str, str]

    def metric(self) -> str:
        return self.name.split("-")[0]


def cases(data: Path) -> Iterator[Case]:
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
        yield Case(f"classifier-{Path(model).name}", model, rows, {"label": label, "pair": pair})

    plain = [pair for pair in short if PLAIN_SENTENCE.fullmatch(pair[1])]
    rows = [{"prediction": output, "context": reference} for reference, output in plain[:ROWS]]
    for i in range(0, ROWS, 20):
        several = plain[i : i + 3]
        rows[i] = {"prediction": "\n".join(text for _, text in several), "context": [text for text, _ in several[1:]]}
    rows[1]["context"] = " ".join(text for text, _ in plain[:40])
    for model, label, _ in CLASSIFIERS:
        if label == "entailment":
            yield Case(f"entailment-{Path(model).name}", model, rows, {})


def peer_scores(case: Case, work: Path) -> list[float]:
    kept = work / f"{case.name}.peer.json"
    if not kept.exists():
        kept.write_text(json.dumps(getattr(ClassifierPeer(case.model), case.metric())(case.rows, **case.options)))
    return json.loads(kept.read_text())


def assay_scores(case: Case, work: Path, program: Path) -> list[float]:
    rows, scores = work / f"{case.name}.jsonl", work / f"{case.name}.assay.jsonl"
    rows.write_text("".join(json.dumps(row) + "\n" for row in case.rows))
    spec = f"{case.metric()}:model={case.model}" + "".join(f",{key}={value}" for key, value in case.options.items())
    run = subprocess.run([program, "score", rows, "--rows", scores, "-m", spec], capture_output=True, check=False)
    if run.returncode != 0:
        sys.exit(f"{case.name}: {run.stderr.decode()}")
    return [json.loads(line)[case.metric()] for line in lines(scores)]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--work", type=Path, required=True, help="folder for inputs and scores")
    parser.add_argument("--only", default="", help="run the cases whose name matches this pattern")
    parser.add_argument("--assay", type=Path, default=ASSAY, help="the build to check")
    options = parser.parse_args()
    options.work.mkdir(parents=True, exist_ok=True)
    verdicts = []
    for case in cases(options.data):
        if re.search(options.only, case.name):
            ours, theirs = assay_scores(case, options.work, options.assay), peer_scores(case, options.work)
            worst = max(abs(one - other) for one, other in zip(ours, theirs, strict=True))
            verdicts.append(worst <= TOLERANCE)
            summary = f"{len(ours)} rows from {min(theirs):.3f} to {max(theirs):.3f}, largest difference {worst:.1e}"
            print(f"{'ok  ' if verdicts[-1] else 'FAIL'} {case.name}: {summary}", flush=True)
    return 0 if verdicts and all(verdicts) else 1


if __name__ == "__main__":
    sys.exit(main())
