"""The least time that a piece of work could take on this machine: python floors.py MODEL FILE...

With a model, it prints the seconds that its weights' multiplications take at the processor's best rate, and that rate.
"""

import json
import multiprocessing
import statistics
import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path

from inputs import lines

# bert-score reads roberta-base's tenth layer.
LAYERS = {"roberta-base": 10, "gpt2": 12, "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli": 12}
MATRIX_SIDE = 3072


def fastest(work: Callable[[], object], rounds: int) -> float:
    times = []
    for _ in range(rounds):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


def seconds_to_read(files: Sequence[Path]) -> float:
    buffer = bytearray(1 << 16)

    def read() -> None:
        for path in files:
            with path.open("rb", buffering=0) as file:
                while file.readinto(buffer):
                    pass

    return fastest(read, 5)


def seconds_to_hand_over(message: bytes) -> float:
    """Times sending bytes to another process, which reads them and answers with nothing."""
    ours, theirs = multiprocessing.Pipe()

    def answer() -> None:
        while theirs.recv_bytes():
            theirs.send_bytes(b"")

    reader = multiprocessing.get_context("fork").Process(target=answer)
    reader.start()

    def call() -> None:
        ours.send_bytes(message)
        ours.recv_bytes()

    seconds = statistics.median(fastest(call, 1) for _ in range(1001))
    ours.send_bytes(b"")
    reader.join()
    return seconds


def matrix_rate() -> float:
    """Returns fp32 operations a second, on all cores."""
    import numpy

    matrix = numpy.ones((MATRIX_SIDE, MATRIX_SIDE), numpy.float32)
    other = matrix.copy()
    return 2 * MATRIX_SIDE**3 / fastest(lambda: matrix @ other, 10)


def operations(model: str, files: Sequence[Path]) -> int:
    """Counts two for each weight and token. Attention between tokens adds about 1% on sentences, and is left out."""
    from transformers import AutoConfig, AutoTokenizer

    config = AutoConfig.from_pretrained(model)
    texts = [text for path in files for text in lines(path)]
    if files[0].suffix == ".jsonl":
        texts = [" ".join(json.loads(row).values()) for row in texts]
    tokens = sum(map(len, AutoTokenizer.from_pretrained(model)(texts).input_ids))
    weights = 12 * config.hidden_size**2 * LAYERS[model]
    if model == "gpt2":
        weights += config.vocab_size * config.hidden_size
    return 2 * weights * tokens


if __name__ == "__main__":
    rate = matrix_rate()
    print(f"{operations(sys.argv[1], list(map(Path, sys.argv[2:]))) / rate:.3g} at {rate / 1e9:.0f} GFLOPS")
