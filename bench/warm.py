"""Times calls from Python beside the peers': warm ones, as a training loop makes them, and a process's first."""

import json
import math
import os
import statistics
import sys
import time
import warnings
from collections.abc import Callable
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import assay
from floors import seconds_to_hand_over
from inputs import Inputs, lines
from timing import Timings

Score = Callable[[list[str], list[str]], list[float]]
Times = list[tuple[float, float]]

ANSWERS_IN_A_CALL = 64
WARM_UP_CALLS = 300
# Math-Verify rejects a few right answers, such as 10000 for 10{,}000.
LEAST_AGREEMENT = 0.95
# Assay's first process leaves a job behind, which stores the classes that later ones start from.
MOST_SECONDS_TO_STORE_CLASSES = 120


class Calls(NamedTuple):
    title: str
    peer: str
    #: Rows in a call, and in a round.
    batch: int
    rows: int
    #: Java compiles the code that is run often. These rows are scored first, and not timed.
    warm_up: int


CALLS = {
    "python-1": Calls("BLEU from Python, warm, one pair a call", "sentence_score", 1, 4000, 50_000),
    "python-1000": Calls("BLEU from Python, warm, 1,000 pairs a call", "sentence_score", 1000, 10_000, 100_000),
    "pairwise": Calls("chrF from Python, warm, 256 by 256", "fastchrf", 256, 512, 5120),
}


def timed(score: Score, predictions: list[str], references: list[str], batch: int) -> tuple[float, list[float]]:
    calls = [(predictions[at : at + batch], references[at : at + batch]) for at in range(0, len(predictions), batch)]
    start = time.perf_counter()
    scores = [score(*call) for call in calls]
    return (time.perf_counter() - start) / len(calls), [each for call in scores for each in call]


def print_line(title: str, peer: str, times: Times, same: bool, floor: float) -> None:
    ratios = [their_time / our_time for our_time, their_time in times]
    cells = (
        title,
        peer,
        f"{statistics.median(ratios):.3g}x ({min(ratios):.3g} to {max(ratios):.3g})" if same else "SCORES DIFFER",
        *(f"{1000 * statistics.median(column):.3g} ms a call" for column in zip(*times, strict=True)),
        f"{1000 * floor:.2g} ms a call",
        f"{len(times)} + {len(times)}",
    )
    print("| " + " | ".join(cells) + " |", flush=True)


def in_turns(
    scorers: tuple[Score, Score], texts: tuple[list[str], list[str]], calls: Calls, rounds: int
) -> tuple[Times, bool]:
    """Returns each round's two times, and whether all scores agreed. No text is scored twice, as tools cache tokens."""
    if calls.warm_up + rounds * calls.rows > len(texts[0]):
        raise SystemExit(f"There are rows for {(len(texts[0]) - calls.warm_up) // calls.rows} rounds.")
    timed(scorers[0], *(side[: calls.warm_up] for side in texts), calls.batch)
    times, same = [], True
    for start in range(calls.warm_up, calls.warm_up + rounds * calls.rows, calls.rows):
        part = [side[start : start + calls.rows] for side in texts]
        (our_time, ours), (their_time, theirs) = (timed(score, *part, calls.batch) for score in scorers)
        times.append((our_time, their_time))
        same &= all(math.isclose(*pair, rel_tol=1e-9) for pair in zip(ours, theirs, strict=True))
    return times, same


def sentence_scorers() -> tuple[Score, Score]:
    from sacrebleu import BLEU

    bleu = BLEU(effective_order=True)

    def theirs(predictions: list[str], references: list[str]) -> list[float]:
        return [bleu.sentence_score(one, [other]).score for one, other in zip(predictions, references, strict=True)]

    return assay.Scorer("bleu"), theirs


def pairwise_scorers() -> tuple[Score, Score]:
    from fastchrf import pairwise_chrf

    chrf = assay.Scorer("chrf")
    return (
        lambda candidates, references: list(chain.from_iterable(chrf.pairwise(candidates, references))),
        lambda candidates, references: list(chain.from_iterable(pairwise_chrf([candidates], [references])[0])),
    )


def measure_calls(name: str, rounds: int, inputs: Inputs) -> bool:
    calls = CALLS[name]
    predictions, references = map(lines, inputs.translations(200_000))
    floor = seconds_to_hand_over("".join(predictions[: calls.batch] + references[: calls.batch]).encode())
    scorers = pairwise_scorers() if name == "pairwise" else sentence_scorers()
    times, same = in_turns(scorers, (predictions, references), calls, rounds)
    print_line(calls.title, calls.peer, times, same, floor)
    return same


def measure_reward(rounds: int, inputs: Inputs) -> bool:
    """Math-Verify caches what it parses, so each round has answers that neither tool has seen."""
    from math_verify import parse, verify

    reward = assay.reward("math")

    def ours(completions: list[str], solutions: list[str]) -> list[float]:
        return [score or 0 for score in reward(completions, solution=solutions)]

    def theirs(completions: list[str], solutions: list[str]) -> list[float]:
        pairs = zip(completions, solutions, strict=True)
        return [float(verify(parse(f"${gold}$"), parse(text))) for text, gold in pairs]

    rows = [json.loads(line) for line in lines(inputs.data / "math/worked.jsonl")]
    first, *fresh = (
        [[row[field] for row in rows[start : start + ANSWERS_IN_A_CALL]] for field in ("prediction", "reference")]
        for start in range(0, len(rows) - ANSWERS_IN_A_CALL + 1, ANSWERS_IN_A_CALL)
    )
    floor = seconds_to_hand_over("".join(first[0] + first[1]).encode())
    theirs(*first)
    for _ in range(WARM_UP_CALLS):
        ours(*first)
    times, alike = [], []
    for batch in fresh[:rounds]:
        (our_time, mine), (their_time, other) = (timed(score, *batch, ANSWERS_IN_A_CALL) for score in (ours, theirs))
        times.append((our_time, their_time))
        alike += [one == another for one, another in zip(mine, other, strict=True)]
    same = statistics.fmean(alike) >= LEAST_AGREEMENT
    print_line(f"a reward call on {ANSWERS_IN_A_CALL} maths answers, warm", "Math-Verify", times, same, floor)
    return same


def measure_start(rounds: int, inputs: Inputs) -> bool:
    """Each run is a whole process, which imports its tool, prints the BLEU of one pair and ends."""
    one, other = (lines(file)[:1] for file in inputs.test_set())
    programs = (
        f"import assay; print(assay.score(predictions={one}, references={other}, metrics='bleu')['bleu'].score)",
        f"import sacrebleu; print(sacrebleu.corpus_bleu({one}, [{other}]).score)",
        "pass",
    )
    ours, theirs, bare = contenders = [Timings([sys.executable, "-c", program]) for program in programs]
    for timings in contenders:
        Timings(timings.command).run()
    # A run is short and its time varies, so a round has three.
    for timings in contenders * (3 * rounds):
        timings.run()
    same = math.isclose(float(ours.output), float(theirs.output), rel_tol=1e-9)
    times = list(zip(ours.wall, theirs.wall, strict=True))
    print_line("BLEU from Python, import to first score", "corpus_bleu", times, same, statistics.median(bare.wall))
    return same


def await_stored_classes() -> None:
    """Until that job has ended, it would take a core from the calls that are timed."""
    Timings([sys.executable, "-c", "import assay; assay.Scorer('bleu')"]).run()
    deadline = time.monotonic() + MOST_SECONDS_TO_STORE_CLASSES
    while not assay._java.archive(dict(os.environ)).flags() and time.monotonic() < deadline:
        time.sleep(0.5)


def main(name: str, rounds: int, inputs: Inputs) -> bool:
    await_stored_classes()
    warnings.simplefilter("ignore", assay.AssayWarning)
    if name in CALLS:
        return measure_calls(name, rounds, inputs)
    return {"reward": measure_reward, "python-start": measure_start}[name](rounds, inputs)


if __name__ == "__main__":
    sys.exit(0 if main(sys.argv[1], int(sys.argv[2]), Inputs(Path(sys.argv[3]), Path(sys.argv[4]))) else 1)
