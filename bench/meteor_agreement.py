"""Counts the English rows on which `meteor` equals evaluate's: python bench/meteor_agreement.py DATA

evaluate's METEOR is NLTK's on the tokens of word_tokenize. It needs numpy, nltk, wordnet and punkt_tab.
"""

import json
import math
import statistics
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from agreement import assay_rows
from inputs import lines
from nltk import word_tokenize
from nltk.translate.meteor_score import meteor_score

Row = tuple[str, list[str]]


def corpora(data: Path) -> Iterator[tuple[str, list[Row]]]:
    folder = data / "mt/de-en"
    references = list(map(list, zip(*map(lines, sorted(folder.glob("ref.*.txt"))), strict=True)))
    for system in sorted(folder.glob("*.txt")):
        if not system.name.startswith("ref."):
            yield system.name, list(zip(lines(system), references, strict=True))
    for file in sorted(data.glob("summ/*.jsonl")):
        yield file.name, [(row["prediction"], row["references"]) for row in map(json.loads, lines(file))]


def assay_scores(rows: list[Row]) -> list[float]:
    with tempfile.TemporaryDirectory() as folder:
        given = [{"prediction": text, "references": texts} for text, texts in rows]
        return [row["m0"] for row in assay_rows(given, ["meteor"], Path(folder, "rows.jsonl"))]


def main() -> None:
    equal = total = 0
    for name, rows in corpora(Path(sys.argv[1])):
        ours = assay_scores(rows)
        theirs = [meteor_score(list(map(word_tokenize, texts)), word_tokenize(text)) for text, texts in rows]
        same = sum(math.isclose(a, b, abs_tol=1e-12) for a, b in zip(ours, theirs, strict=True))
        gap = statistics.fmean(ours) - statistics.fmean(theirs)
        print(f"{name}: {same} of {len(rows)} rows are equal, and the means differ by {gap:.1e}", flush=True)
        equal, total = equal + same, total + len(rows)
    print(f"In all, {equal} of {total}: {equal / total:.2%}")


if __name__ == "__main__":
    main()
