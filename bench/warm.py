"""Times calls from a Python process that is already running, as a training loop makes them, beside sacreBLEU's."""

import math
import statistics
import sys
import time
from collections.abc import Callable
from pathlib import Path

from inputs import lines

Score = Callable[[list[str], list[str]], list[float]]

#: By name: the pairs in a call, and in a round.
CALLS = {"python-1": (1, 4000), "python-1000": (1000, 10_000)}
#: Java compiles the code that is run often. These rows are scored first, and not timed.
WARM_UP_ROWS = 50_000


def timed(score: Score, predictions: list[str], references: list[str], batch: int) -> tuple[float, list[float]]:
    calls = [(predictions[at : at + batch], references[at : at + batch]) for at in range(0, len(predictions), batch)]
    start = time.perf_counter()
    scores = [score(*call) for call in calls]
    return (time.perf_counter() - start) / len(calls), [each for call in scores for each in call]


def main(name: str, rounds: int, *files: Path) -> int:
    """Prints a line of the table. No text is scored twice, as sacreBLEU remembers the tokens of recent ones."""
    import assay
    from sacrebleu import BLEU

    batch, rows = CALLS[name]
    predictions, references = map(lines, files)
    ours, bleu = assay.Scorer("bleu"), BLEU(effective_order=True)

    def theirs(predictions: list[str], references: list[str]) -> list[float]:
        return [bleu.sentence_score(one, [other]).score for one, other in zip(predictions, references, strict=True)]

    if WARM_UP_ROWS + rounds * rows > len(predictions):
        raise SystemExit(f"{name} has rows for {(len(predictions) - WARM_UP_ROWS) // rows} rounds.")
    timed(ours, predictions[:WARM_UP_ROWS], references[:WARM_UP_ROWS], batch)
    times, same = [], True
    for start in range(WARM_UP_ROWS, WARM_UP_ROWS + rounds * rows, rows):
        texts = predictions[start : start + rows], references[start : start + rows]
        (our_time, our_scores), (their_time, their_scores) = (timed(score, *texts, batch) for score in (ours, theirs))
        times.append((our_time, their_time))
        same &= all(math.isclose(*pair, rel_tol=1e-9) for pair in zip(our_scores, their_scores, strict=True))

    ratios = [their_time / our_time for our_time, their_time in times]
    cells = (
        f"BLEU from Python, warm, {batch:,} a call",
        "sentence_score",
        f"{statistics.median(ratios):.3g}x ({min(ratios):.3g} to {max(ratios):.3g})" if same else "SCORES DIFFER",
        *(f"{1000 * statistics.median(column):.3g} ms a call" for column in zip(*times, strict=True)),
        "",
        f"{rounds} + {rounds}",
    )
    print("| " + " | ".join(cells) + " |", flush=True)
    return 0 if same else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1], int(sys.argv[2]), *map(Path, sys.argv[3:])))
