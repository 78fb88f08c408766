"""Makes the cache of `_archive.py`: python -m assay._training FILE. Java stores what these typical calls load."""

import json
import os
import subprocess
import sys
import warnings

import assay

from . import _java
from ._archive import PORTABLE
from ._worker import Worker

_FLAGS = (*PORTABLE, "-XX:TieredStopAtLevel=1")
_TEXTS = [
    "The ferry leaves at 9.30, from pier 4 (weather permitting).",
    "Tickets are sold on board; they cost €4.50 – children's are free!",
    "„Die Fähre fährt später“, sagte der Kapitän.",
    "Refunds take 5-7 working days.\nAsk at the café & bar.",
]
_ANSWER_FORMS = (
    r"12|-0.75|1{,}200|\frac{3}{4}|2\frac12|3\sqrt{2}|\sqrt[3]{5}|\frac{\pi}{6}|2^{10}|5!|\binom{6}{2}|e^2|\log_2 3|"
    r"\sin 1|2+3i|(x+1)^2|x^2+2x+1|y=2x|x \le 3|(1,2]|(0,1)\cup(2,\infty)|\{1,2\}|1 \pm \sqrt3|25\%|30^\circ|\$5|"
    r"4 \text{ cm}|\text{(B)}|101_2|0.\overline{3}|\begin{pmatrix}1\\2\end{pmatrix}"
)
_ANSWERS = _ANSWER_FORMS.split("|")


def _make_calls() -> None:
    others = [*_TEXTS[1:], _TEXTS[0]]
    for metrics in ("bleu", "chrf,ter,wer,cer,rouge:stem=true,exact_match,token_f1,accuracy,macro_f1"):
        repr(assay.score(predictions=_TEXTS * 200, references=others * 200, metrics=metrics))
    assay.Scorer("bleu")(_TEXTS, others)

    def length(prediction: str) -> int:
        return len(prediction)

    rows = [{"id": n, "topic": n % 2, "prediction": text, "references": others} for n, text in enumerate(_TEXTS)]
    assay.score(rows, metrics=["rougeL", length], by="topic", ci=True, fail_under={"rougeL": 0.5})
    assay.compare({"old": _TEXTS, "new": others}, references=_TEXTS, metrics="chrf")
    assay.score([{"prediction": json.dumps(row), "reference": row} for row in rows], metrics="json_match")

    reward = assay.reward("math")
    for wording in (r"So we get $\boxed{%s}$.", "<think>Let me see.</think> The answer is $%s$."):
        for gold in _ANSWERS:
            reward([wording % answer for answer in _ANSWERS], solution=[gold] * len(_ANSWERS))
    reward([[{"role": "assistant", "content": "12"}]], solution=["12"])
    # Rows that draw warnings.
    poor = ["", "<think>Let me", r"\boxed{1", *_TEXTS]
    reward(poor, solution=_ANSWERS[: len(poor)])
    assay.score(predictions=poor, references=poor[::-1], metrics="bleu,rouge,wer")


def main(cache: str) -> None:
    record, unfinished = f"{cache}.record", f"{cache}.new"
    warnings.simplefilter("ignore")
    if hasattr(os, "nice"):
        os.nice(10)
    worker = Worker.current()
    # Java could store a profile too, but would then spend a short run's time on compiling.
    worker.flags += [*_FLAGS, "-XX:-AOTRecordTraining", "-XX:AOTMode=record", f"-XX:AOTConfiguration={record}"]
    _make_calls()
    worker.finish()
    flags = ["-XX:AOTMode=create", f"-XX:AOTConfiguration={record}", f"-XX:AOTCache={unfinished}"]
    subprocess.run(_java.command(*_FLAGS, *flags), check=True)
    os.replace(unfinished, cache)
    os.unlink(record)


if __name__ == "__main__":
    main(sys.argv[1])
