"""Times warm calls from Python on rows in memory, few and many. sizes.py has the same work on files.

python bench/python_calls.py [--only math,function]
"""

import argparse
import warnings
from collections.abc import Callable
from functools import partial
from random import Random

import assay
import shapes
from sizes import SMALL, WORK, Work, median_seconds

Call = Callable[[], object]


def nothing(prediction: str, references: list[str]) -> int:
    return 0


def on_rows(work: Work, size: int) -> Call:
    rows = list(map(partial(work.shape, Random(size)), range(size)))
    return partial(getattr(assay, work.verb), rows, metrics=work.metrics, **work.settings)


def on_lists(score: Callable[..., object], size: int) -> Call:
    rows = list(map(partial(shapes.labelled, Random(size)), range(size)))
    return partial(score, **{f"{field}s": [row[field] for row in rows] for field in ("prediction", "reference")})


CALLS: dict[str, tuple[Callable[[int], Call], int]] = {
    **{
        name: (partial(on_rows, WORK[name]), WORK[name].large)
        for name in ("math", "reasoning", "samples", "json_match", "tool_calls", "labels", "agree")
    },
    "function": (partial(on_lists, partial(assay.score, metrics=nothing, per_row=False)), 200_000),
    "load": (partial(on_lists, assay.load("exact_match").compute), 200_000),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--only", default=",".join(CALLS), help="default: %(default)s")
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()
    warnings.simplefilter("ignore", assay.AssayWarning)
    print(f"| work | rows | seconds on {SMALL} rows, and on many |\n" + "|---" * 3 + "|")
    for name in options.only.split(","):
        make, large = CALLS[name]
        seconds = ", ".join(median_seconds(make(size), options.rounds, warm=True) for size in (SMALL, large))
        print(f"| {name} | {large:,} | {seconds} |", flush=True)


if __name__ == "__main__":
    main()
