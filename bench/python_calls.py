"""Times what a Python function costs as a metric."""

import argparse
import statistics
import sys
import time
from collections.abc import Callable
from typing import TypeVar

import assay

T = TypeVar("T")

MOST_MICROSECONDS_A_ROW = 5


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


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--rows", type=int, default=1_000_000)
    options = parser.parse_args()
    return 0 if measure_function(options.rows, options.rounds) else 1


if __name__ == "__main__":
    sys.exit(main())
