"""Times calls from a Python process that is already running, as a training loop makes them, beside the peers'."""

import math
import statistics
import sys
import time
from collections.abc import Callable
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import assay
from fastchrf import pairwise_chrf
from floors import seconds_to_hand_over
from inputs import lines
from sacrebleu import BLEU

Score = Callable[[list[str], list[str]], list[float]]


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


def print_line(title: str, peer: str, times: list[tuple[float, float]], same: bool, floor: float) -> None:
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
) -> tuple[list[tuple[float, float]], bool]:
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
    bleu = BLEU(effective_order=True)

    def theirs(predictions: list[str], references: list[str]) -> list[float]:
        return [bleu.sentence_score(one, [other]).score for one, other in zip(predictions, references, strict=True)]

    return assay.Scorer("bleu"), theirs


def pairwise_scorers() -> tuple[Score, Score]:
    chrf = assay.Scorer("chrf")
    return (
        lambda candidates, references: list(chain.from_iterable(chrf.pairwise(candidates, references))),
        lambda candidates, references: list(chain.from_iterable(pairwise_chrf([candidates], [references])[0])),
    )


def main(name: str, rounds: int, predictions: Path, references: Path) -> int:
    calls = CALLS[name]
    texts = lines(predictions), lines(references)
    floor = seconds_to_hand_over("".join(text for side in texts for text in side[: calls.batch]).encode())
    scorers = pairwise_scorers() if name == "pairwise" else sentence_scorers()
    times, same = in_turns(scorers, texts, calls, rounds)
    print_line(calls.title, calls.peer, times, same, floor)
    return 0 if same else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1], int(sys.argv[2]), *map(Path, sys.argv[3:])))
