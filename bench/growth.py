"""Shows how time and memory grow with the number of partial results that are added, and of systems that are ranked.

python bench/growth.py DATA [--only parts,systems] [--rounds 3]
"""

import argparse
import statistics
import time
from pathlib import Path

from inputs import Inputs, lines
from timing import Timings, in_turns

ROOT = Path(__file__).resolve().parent.parent
PART_ROWS = 1000


def print_line(work: str, few: float, many: float, expected: str) -> None:
    print(f"| {work} | {few:.3g} | {many:.3g} | {many / few:.1f}x | {expected} |", flush=True)


def add_parts(inputs: Inputs, rounds: int) -> None:
    """Parts with intervals and no first row are the costliest to add, since they hold every row's statistics."""
    import assay

    predictions, references = map(lines, inputs.translations(100_000))
    rows = [{"prediction": one, "reference": other} for one, other in zip(predictions, references, strict=True)]
    scorer = assay.Scorer("bleu", ci=True)
    parts = [scorer.tally(rows[start : start + PART_ROWS]) for start in range(0, 50 * PART_ROWS, PART_ROWS)]

    def seconds(count: int) -> float:
        start = time.perf_counter()
        # Asking for the bytes adds any parts that still wait.
        assert sum(parts[1:count], parts[0]).data
        return time.perf_counter() - start

    seconds(50)
    few, many = map(statistics.median, zip(*((seconds(5), seconds(50)) for _ in range(rounds)), strict=True))
    print_line("seconds to add 5 and 50 parts of 1,000 rows, from Python", few, many, "10x the parts")


def rank_systems(inputs: Inputs, rounds: int, program: Path) -> None:
    references, *systems = inputs.leaderboard(100)
    flags = ("--references", references, "--format", "json", "-m", "bleu,chrf")
    few, many = (Timings(["env", "ASSAY_JAVA_OPTS=-Xmx256m", program, "rank", *systems[:n], *flags]) for n in (10, 100))
    Timings([program, "--version"]).run()
    in_turns([few, many], rounds, patience=60)
    median = statistics.median
    print_line("seconds to rank 10 and 100 systems", median(few.wall), median(many.wall), "110x the pairs")
    print_line("their peak MiB, in a 256 MB heap", median(few.megabytes), median(many.megabytes), "10x the systems")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="holds mt/en-de and mt/de-en")
    parser.add_argument("--only", default="parts,systems")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--work", type=Path, default=ROOT / ".build/bench", help="where the inputs go")
    parser.add_argument("--assay", type=Path, default=ROOT / "assay", help="the command to time")
    options = parser.parse_args()
    inputs = Inputs(options.data.resolve(), options.work.resolve())
    print("| work | few | many | ratio | for |\n" + "|---" * 5 + "|")
    # A child's peak memory starts at its parent's, so the command runs before any rows are loaded.
    if "systems" in options.only.split(","):
        rank_systems(inputs, options.rounds, options.assay)
    if "parts" in options.only.split(","):
        add_parts(inputs, options.rounds)


if __name__ == "__main__":
    main()
