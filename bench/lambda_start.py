"""Times packaged functions under a Lambda Runtime API on loopback, and prints a Markdown table.

    python bench/lambda_start.py ROWS.jsonl jvm.zip native.zip

The start is from launching the process to the answer to a one-row request, and the memory is the peak until then.
Rows per second are for inline requests that repeat the file's rows, after five that warm the process up.
It needs Linux, and for the JVM a build of runtime/lambda, which leaves Lambda's runtime client.
"""

import argparse
import itertools
import json
import statistics
import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "deploy/local"))
from function import Function

REQUEST_BYTES = 5_000_000


def request(metrics: str, rows: list[bytes]) -> bytes:
    return b'{"metrics": %s, "rows": [%s]}' % (
        json.dumps(metrics).encode(),
        b",".join(rows),
    )


def timed(function: Function, payload: bytes, rows: int) -> float:
    began = time.perf_counter()
    answer = function.send(payload)
    seconds = time.perf_counter() - began
    if json.loads(answer).get("rows") != rows:
        sys.exit(f"the function answered {answer.decode()}")
    return seconds


def measure(function: Function, rows: list[bytes], metrics: str, runs: int) -> str:
    starts, memory = [], []
    for _ in range(runs):
        starts.append(timed(function, request(metrics, rows[:1]), 1))
        memory.append(function.peak_mebibytes())
        function.kill()
    count = REQUEST_BYTES * len(rows) // sum(len(row) + 1 for row in rows)
    payload = request(metrics, list(itertools.islice(itertools.cycle(rows), count)))
    seconds = [timed(function, payload, count) for _ in range(5 + runs)][5:]
    return (
        f"| {'native' if function.native else 'JVM'} "
        f"| {1000 * statistics.median(starts):,.0f} ms "
        f"| {statistics.median(memory):.0f} MiB "
        f"| {count / statistics.median(seconds):,.0f} |"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("rows", type=Path, help="JSON Lines")
    parser.add_argument("packages", type=Path, nargs="+", metavar="zip")
    parser.add_argument("--metrics", default="bleu,rouge")
    parser.add_argument("--runs", type=int, default=11, help="the median is shown")
    arguments = parser.parse_args()
    rows = [row for row in arguments.rows.read_bytes().split(b"\n") if row.strip()]
    print("| package | start to first answer | resident memory | rows per second |")
    print("|---|---|---|---|")
    for package in arguments.packages:
        with tempfile.TemporaryDirectory() as folder:
            function = Function(package, Path(folder, "assay"), {})
            try:
                print(measure(function, rows, arguments.metrics, arguments.runs))
            finally:
                function.close()


if __name__ == "__main__":
    main()
