"""Times the metrics of answers and labels on a small and a large input, from the command line and from Python.

python bench/sizes.py DATA
"""

import argparse
import json
import statistics
import time
import warnings
from collections.abc import Callable
from pathlib import Path
from typing import Any

import assay
from inputs import Inputs, lines
from timing import Timings

ROOT = Path(__file__).resolve().parent.parent
SIZES = (64, 200_000)
Row = dict[str, Any]


def as_calls(row: Row) -> Row:
    return {
        "tool_calls": [{"type": "function", "function": {"name": "book", "arguments": row["prediction"]}}],
        "expected_tool_calls": [{"name": "book", "arguments": row["reference"]}],
    }


def as_chat(row: Row) -> Row:
    turns = [{"role": "user", "content": "Solve it."}, {"role": "assistant", "content": row["prediction"]}]
    return {"messages": turns, "reference": row["reference"]}


WORK: dict[str, tuple[str, Callable[[Inputs, int], Path], Callable[[Row], Row]]] = {
    "`math`": ("math", Inputs.worked_answers, dict),
    "`math`, as chat messages": ("math", Inputs.worked_answers, as_chat),
    "`json_match`": ("json_match", Inputs.forms, dict),
    "`tool_calls`": ("tool_calls", Inputs.forms, as_calls),
    "`accuracy`, `macro_f1`": ("accuracy,macro_f1", Inputs.labels, dict),
}


def from_command_line(spec: str, rows: list[Row], file: Path, rounds: int) -> float:
    file.write_text("".join(json.dumps(row) + "\n" for row in rows), encoding="utf-8")
    timings = Timings([ROOT / "assay", "score", file, "-m", spec])
    for _ in range(rounds):
        timings.run()
    return statistics.median(timings.wall)


def from_python(spec: str, rows: list[Row], rounds: int) -> float:
    """The first call starts the worker and is not timed."""
    seconds = []
    with assay.Scorer(spec, per_row=False) as scorer:
        for _ in range(rounds + 1):
            start = time.perf_counter()
            scorer.score(rows)
            seconds.append(time.perf_counter() - start)
    return statistics.median(seconds[1:])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path, help="holds math/worked.jsonl")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--work", type=Path, default=ROOT / ".build/bench", help="where the inputs go")
    options = parser.parse_args()
    inputs = Inputs(options.data.resolve(), options.work.resolve())
    warnings.simplefilter("ignore", assay.AssayWarning)
    print("| metric | rows | command line, s | Python, warm, s |\n" + "|---" * 4 + "|")
    for title, (spec, make, reshape) in WORK.items():
        for size in SIZES:
            rows = [reshape(json.loads(line)) for line in lines(make(inputs, size))]
            command = from_command_line(spec, rows, inputs.work / "sizes.jsonl", options.rounds)
            print(f"| {title} | {size:,} | {command:.2g} | {from_python(spec, rows, options.rounds):.2g} |", flush=True)


if __name__ == "__main__":
    main()
