"""Compares Assay's row scores with a Python tool's. The scripts that call `main` supply the cases."""

import argparse
import json
import re
import subprocess
import sys
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from inputs import lines

ASSAY = Path(__file__).resolve().parent.parent / "assay"
TOLERANCE = 1e-4
PERPLEXITY_TOLERANCE = 1e-3
INT8_CORRELATION = 0.99

Row = dict[str, Any]
# Each row's numbers, under "" for the score and under a suffix such as ".recall" for another value.
Scores = dict[str, list[float]]


@dataclass
class Case:
    """Specs that Assay scores in one run, each with the function that gives the peer's scores."""

    name: str
    rows: list[Row]
    peers: dict[str, Callable[[], Scores]]


def peer_scores(case: Case, work: Path) -> dict[str, Scores]:
    kept = work / f"{case.name}.peer.json"
    if not kept.exists():
        kept.write_text(json.dumps({spec: peer() for spec, peer in case.peers.items()}))
    return json.loads(kept.read_text())


def assay_rows(rows: list[Row], specs: Iterable[str], file: Path, program: Path = ASSAY) -> list[Row]:
    """Writes the rows to a file and returns their scores. The first spec's key is m0, the next m1, and so on."""
    file.write_text("".join(json.dumps(row) + "\n" for row in rows))
    scores = file.with_suffix(".assay.jsonl")
    flags = [f"--metric={spec}{',' if ':' in spec else ':'}as=m{i}" for i, spec in enumerate(specs)]
    run = subprocess.run(
        [program, "score", file, "--rows", scores, *flags], capture_output=True, text=True, check=False
    )
    if run.returncode != 0:
        sys.exit(f"{file}: {run.stderr}")
    return [json.loads(line) for line in lines(scores)]


def judge(spec: str, ours: np.ndarray, theirs: np.ndarray) -> tuple[bool, str]:
    """Both arrays have one line for each value, such as precision, and one column for each row."""
    if ours.shape != theirs.shape:
        return False, f"the peer has {theirs.shape[1]} rows"
    difference = np.abs(ours - theirs)
    if spec.startswith("perplexity"):
        relative = (difference / theirs).max()
        return relative <= PERPLEXITY_TOLERANCE, f"largest relative difference {relative:.1e}"
    largest = f"largest difference {difference.max():.1e}"
    if "int8" in spec:
        correlation = min(np.corrcoef(*pair)[0, 1] for pair in zip(ours, theirs, strict=True))
        return correlation > INT8_CORRELATION, f"correlation {correlation:.4f}, {largest}"
    return difference.max() <= TOLERANCE, f"from {theirs.min():.3f} to {theirs.max():.3f}, {largest}"


def main(description: str, cases: Callable[[Path, Path], Iterable[Case]]) -> int:
    """`cases` gets the data folder and the work folder."""
    parser = argparse.ArgumentParser(
        description=description,
        epilog="The peer's scores are kept in the work folder, so a second run repeats only Assay.\n"
        "The exit status is 1 if any row is out of tolerance.",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("data", type=Path)
    parser.add_argument("--work", type=Path, required=True, help="folder for inputs and scores")
    parser.add_argument("--only", default="", help="run the cases whose name matches this pattern")
    parser.add_argument("--peers-only", action="store_true", help="work out and keep the Python tools' scores")
    parser.add_argument("--assay", type=Path, default=ASSAY, help="the build to check")
    options = parser.parse_args()
    work = options.work.resolve()
    work.mkdir(parents=True, exist_ok=True)
    verdicts = []
    for case in cases(options.data, work):
        if not re.search(options.only, case.name):
            continue
        expected = peer_scores(case, work)
        if options.peers_only:
            continue
        rows = assay_rows(case.rows, case.peers, work / f"{case.name}.jsonl", options.assay)
        for i, spec in enumerate(case.peers):
            ours = np.array([[row[f"m{i}{value}"] for row in rows] for value in expected[spec]], dtype=float)
            agrees, summary = judge(spec, ours, np.array(list(expected[spec].values())))
            print(f"{'ok  ' if agrees else 'FAIL'} {case.name}, {len(rows)} rows, {spec}: {summary}", flush=True)
            verdicts.append(agrees)
    return 0 if options.peers_only or (verdicts and all(verdicts)) else 1
