"""Times the judge metric against a loopback endpoint of fixed latency, beside a bare client of the same endpoint.

    python bench/judge_speed.py [--rows 1000] [--concurrency 32] [--latency 0.2] [--rounds 3]

It fails unless a first run makes one call for each row, a second makes none, and both give the right score.
"""

import argparse
import json
import math
import os
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

ASSAY = Path(__file__).resolve().parents[1] / "assay"
REPLY = json.dumps({"choices": [{"message": {"content": '{"reason": "Nearly.", "score": 4}'}}]}).encode()


class Endpoint(ThreadingHTTPServer):
    request_queue_size = 1024

    def __init__(self, latency: float) -> None:
        self.arrivals: list[float] = []
        self.latency = latency
        arrivals = self.arrivals

        class Handler(BaseHTTPRequestHandler):
            protocol_version = "HTTP/1.1"
            disable_nagle_algorithm = True

            def do_POST(self) -> None:
                self.rfile.read(int(self.headers["Content-Length"]))
                arrivals.append(time.perf_counter())
                time.sleep(latency)
                self.send_response(200)
                self.send_header("Content-Length", str(len(REPLY)))
                self.end_headers()
                self.wfile.write(REPLY)

            def log_message(self, format: str, *args: object) -> None:
                pass

        super().__init__(("127.0.0.1", 0), Handler)
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def busy_seconds(self) -> float:
        return max(self.arrivals) + self.latency - min(self.arrivals)


def bare_client(endpoint: Endpoint, rows: int, concurrency: int) -> float:
    def call(first: int) -> None:
        connection = HTTPConnection("127.0.0.1", endpoint.server_port)
        for _ in range(first, rows, concurrency):
            connection.request("POST", "/v1/chat/completions", b"{}")
            connection.getresponse().read()
        connection.close()

    endpoint.arrivals.clear()
    with ThreadPoolExecutor(concurrency) as threads:
        list(threads.map(call, range(concurrency)))
    return endpoint.busy_seconds()


def assay(endpoint: Endpoint, folder: str, concurrency: int, calls: int) -> float:
    environment = os.environ | {
        "ASSAY_JUDGE_URL": f"http://127.0.0.1:{endpoint.server_port}/v1",
        "ASSAY_JUDGE_KEY": "",
        "XDG_CACHE_HOME": folder,
    }
    command = [str(ASSAY), "score", "rows.jsonl", "-m", f"judge:model=m,concurrency={concurrency}", "--format", "json"]
    endpoint.arrivals.clear()
    began = time.perf_counter()
    output = subprocess.run(command, cwd=folder, env=environment, stdout=subprocess.PIPE, check=True).stdout
    seconds = time.perf_counter() - began
    score = json.loads(output)["metrics"]["judge"]["score"]
    if (len(endpoint.arrivals), score) != (calls, 0.75):
        sys.exit(f"expected {calls} calls and the score 0.75, but got {len(endpoint.arrivals)} and {score}")
    return seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--rows", type=int, default=1000)
    parser.add_argument("--concurrency", type=int, default=32)
    parser.add_argument("--latency", type=float, default=0.2)
    parser.add_argument("--rounds", type=int, default=3)
    args = parser.parse_args()

    # Builds Assay, if need be, before any clock runs.
    subprocess.run([ASSAY, "metrics"], stdout=subprocess.DEVNULL, check=True)
    endpoint = Endpoint(args.latency)
    rows = "".join(json.dumps({"prediction": f"pier {i}", "reference": "pier 9"}) + "\n" for i in range(args.rows))
    rounds = []
    for _ in range(args.rounds):
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "rows.jsonl").write_text(rows)
            rounds.append(
                {
                    "the least that the latency allows": math.ceil(args.rows / args.concurrency) * args.latency,
                    "a bare Python client, first call to last reply": bare_client(
                        endpoint, args.rows, args.concurrency
                    ),
                    "Assay, whole process": assay(endpoint, folder, args.concurrency, args.rows),
                    "Assay, first call to last reply": endpoint.busy_seconds(),
                    "Assay again, whole process, no calls": assay(endpoint, folder, args.concurrency, 0),
                }
            )
    print("| what | median seconds |\n|---|---|")
    for name in rounds[0]:
        print(f"| {name} | {statistics.median(each[name] for each in rounds):.2f} |")


if __name__ == "__main__":
    main()
