"""Times Assay on the same rows in each format, and on joins of two sizes. See docs/performance.md."""

import argparse
import json
import multiprocessing
import os
import statistics
import sys
from pathlib import Path

from inputs import Inputs
from timing import Timings, in_turns

ROOT = Path(__file__).resolve().parent.parent
FORMATS = ("jsonl", "csv", "jsonl.gz", "parquet")
FORMAT_ROWS = 200_000
JOIN_ROWS = (100_000, 1_000_000)


def bleu(*files: str | Path) -> Timings:
    return Timings([ROOT / "assay", "score", "-m", "bleu", "--format", "json", *files])


def scores(timings: Timings) -> dict[str, object]:
    return json.loads(timings.output)["metrics"]


def write_inputs(inputs: Inputs, only: str | None) -> None:
    for extension in FORMATS if only != "join" else ():
        inputs.translation_rows(FORMAT_ROWS, extension)
    for count in JOIN_ROWS if only != "formats" else ():
        inputs.shuffled_pair(count)


def print_table(heading: str, runs: dict[str, Timings]) -> None:
    first = next(iter(runs.values()))
    print(f"| {heading} | wall / CPU / MiB | times as long (range) | times the CPU |\n|---|---|---|---|")
    for name, timings in runs.items():
        cpu = statistics.median(timings.cpu) / statistics.median(first.cpu)
        print(f"| {name} | {timings.summary()} | {timings.ratio_to(first)} | {cpu:.2f}x |")
    print(flush=True)


def time_formats(inputs: Inputs, rounds: int) -> bool:
    """Returns whether every format gave the same scores."""
    runs = {extension: bleu(inputs.translation_rows(FORMAT_ROWS, extension)) for extension in FORMATS}
    in_turns(list(runs.values()), rounds, patience=600)
    print_table("format", runs)
    return all(scores(timings) == scores(runs["jsonl"]) for timings in runs.values())


def time_joins(inputs: Inputs, rounds: int) -> bool:
    """Returns whether each join gave the scores of its texts in their first order."""
    # The launcher picks a compiler by the files' size, and both sizes must have the same.
    os.environ["ASSAY_JAVA_OPTS"] = "-Xmx256m -XX:TieredStopAtLevel=4"
    runs, agreed = {}, True
    for count in JOIN_ROWS:
        predictions, references = inputs.shuffled_pair(count)
        runs[count] = bleu(predictions, "--references", references)
    in_turns(list(runs.values()), rounds, patience=600)
    for count, joined in runs.items():
        predictions, references = inputs.translations(count)
        in_order = bleu("--predictions", predictions, "--references", references)
        in_order.run()
        agreed &= scores(joined) == scores(in_order)
    print_table("rows joined", {f"{count:,}": timings for count, timings in runs.items()})
    return agreed


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="holds mt/en-de and mt/de-en")
    parser.add_argument("--only", choices=("formats", "join"))
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--work", type=Path, default=ROOT / ".build/bench", help="where the inputs go")
    options = parser.parse_args()
    inputs = Inputs(options.data.resolve(), options.work.resolve())
    # A child's peak memory starts at its parent's, so the inputs are made elsewhere.
    maker = multiprocessing.get_context("fork").Process(target=write_inputs, args=(inputs, options.only))
    maker.start()
    maker.join()
    # The first run may build Assay.
    Timings([ROOT / "assay", "--version"]).run()
    parts = {"formats": time_formats, "join": time_joins}
    verdicts = [part(inputs, options.rounds) for name, part in parts.items() if options.only in (None, name)]
    if not all(verdicts):
        print("The same rows gave different scores.", file=sys.stderr)
    return 0 if all(verdicts) else 1


if __name__ == "__main__":
    sys.exit(main())
