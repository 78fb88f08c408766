"""Times what a Python function costs as a metric, and a warm reward call beside Math-Verify.

python bench/python_calls.py function [--rows 1000000]
python bench/python_calls.py reward DATA/math/worked.jsonl [--warm-up 300]
"""

import argparse
import json
import statistics
import sys
import time
import warnings
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

import assay
from inputs import lines

T = TypeVar("T")

MOST_MICROSECONDS_A_ROW = 5
ANSWERS_IN_A_CALL = 64
# Math-Verify rejects a few right answers, such as 10000 for 10{,}000.
LEAST_AGREEMENT = 0.95


def timed(work: Callable[..., T], *arguments: object, **keywords: object) -> tuple[float, T]:
    start = time.perf_counter()
    result = work(*arguments, **keywords)
    return time.perf_counter() - start, result


def nothing(prediction: str, references: list[str]) -> int:
    return 0


def measure_function(rows: int, rounds: int) -> bool:
    """Times the whole call, from lists to a report, so it includes what any metric would cost."""
    texts = {
        "predictions": [
            f"The ferry to pier {row} leaves at nine, and tickets are sold on board." for row in range(rows)
        ],
        "references": [f"Ferry {row} sails at nine. Buy your ticket on the boat." for row in range(rows)],
    }
    costs = {}
    for name, metric in {"function": nothing, "exact_match": "exact_match:normalize=none"}.items():
        scorer = assay.Scorer(metric, per_row=False)
        scorer.score(**texts)
        costs[name] = statistics.median(timed(scorer.score, **texts)[0] for _ in range(rounds)) * 1e6 / rows
    print(f"a function that does nothing: {costs['function']:.2f} µs a row; exact_match: {costs['exact_match']:.2f}")
    return costs["function"] < MOST_MICROSECONDS_A_ROW


def measure_reward(path: Path, warm_up: int, rounds: int) -> bool:
    from math_verify import parse, verify

    def theirs(completions: list[str], solution: list[str]) -> list[float]:
        pairs = zip(completions, solution, strict=True)
        return [float(verify(parse(f"${gold}$"), parse(text))) for text, gold in pairs]

    warnings.simplefilter("ignore", assay.AssayWarning)
    rows = [json.loads(line) for line in lines(path)]
    batches = [
        {"completions": [row["prediction"] for row in part], "solution": [row["reference"] for row in part]}
        for start in range(0, len(rows) - ANSWERS_IN_A_CALL + 1, ANSWERS_IN_A_CALL)
        for part in [rows[start : start + ANSWERS_IN_A_CALL]]
    ]
    # Math-Verify caches what it parses, so each round has answers that neither tool has seen.
    first, *fresh = batches[: rounds + 1]
    ours = assay.reward("math")
    for _ in range(warm_up):
        ours(**first)
    theirs(**first)
    times, alike = [], []
    for batch in fresh:
        (our_time, our_scores), (their_time, their_scores) = timed(ours, **batch), timed(theirs, **batch)
        times.append((our_time, their_time))
        alike += [(one or 0) == other for one, other in zip(our_scores, their_scores, strict=True)]
    ratios = [their_time / our_time for our_time, their_time in times]
    our_time, their_time = (1000 * statistics.median(column) for column in zip(*times, strict=True))
    print(
        f"a reward call on {ANSWERS_IN_A_CALL} maths answers: {statistics.median(ratios):.3g}x Math-Verify "
        f"({min(ratios):.3g} to {max(ratios):.3g}), {our_time:.3g} ms against {their_time:.3g}; "
        f"{sum(alike)} of {len(alike)} scores agree"
    )
    return statistics.fmean(alike) >= LEAST_AGREEMENT


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--rounds", type=int, default=5)
    kinds = parser.add_subparsers(dest="kind", required=True)
    kinds.add_parser("function").add_argument("--rows", type=int, default=1_000_000)
    reward = kinds.add_parser("reward")
    reward.add_argument("answers", type=Path, help='JSON Lines with "prediction" and "reference"')
    reward.add_argument("--warm-up", type=int, default=300, help="calls that are not timed")
    options = parser.parse_args()
    if options.kind == "function":
        return 0 if measure_function(options.rows, options.rounds) else 1
    return 0 if measure_reward(options.answers, options.warm_up, options.rounds) else 1


if __name__ == "__main__":
    sys.exit(main())
