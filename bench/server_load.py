#!/usr/bin/env python3
"""Loads `assay serve` with concurrent clients on loopback, and checks every answer, its health and its memory."""

import argparse
import collections
import gzip
import http.client
import json
import math
import os
import random
import re
import shutil
import signal
import subprocess
import sys
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

LAUNCHER = Path(__file__).resolve().parent.parent / "assay"
HEAP = "-Xmx256m"
PATIENCE_SECONDS = 30
# The JIT compiler's code and scratch space go on growing for a while, so resident memory gets the wider margin.
MOST_RESIDENT_GROWTH_MIB = 30
MOST_HEAP_GROWTH_MIB = 2


def make_case(rng: random.Random) -> tuple[dict, dict]:
    """Returns a new request and its answer, which is easy to work out: two texts share only their first words."""
    shapes = [(rng.randint(4, length), length) for length in rng.choices(range(5, 40), k=rng.choice([1, 5, 50]))]
    rows = []
    for shared, length in shapes:
        words = [f"w{number}" for number in rng.sample(range(10**9), 2 * length - shared)]
        prediction, reference = words[:length], words[:shared] + words[length:]
        rows.append({"id": words[0], "prediction": " ".join(prediction), "references": [" ".join(reference)]})
    precisions = [sum(shared - n for shared, _ in shapes) / sum(length - n for _, length in shapes) for n in range(4)]
    answer = {
        "bleu": 100 * math.prod(precisions) ** 0.25,
        "ids": [row["id"] for row in rows],
        "rouge2": [(shared - 1) / (length - 1) for shared, length in shapes],
        "rougeL": [shared / length for shared, length in shapes],
    }
    return {"metrics": ["bleu", "rouge2", "rougeL"], "rows": rows, "per_row": True}, answer


def is_right(report: dict, answer: dict) -> bool:
    pairs = [(report["metrics"]["bleu"]["score"], answer["bleu"])]
    for key in ("rouge2", "rougeL"):
        pairs.append((report["metrics"][key]["score"], sum(answer[key]) / len(answer[key])))
        pairs += zip((row[key] for row in report["per_row"]), answer[key], strict=False)
    return [row["id"] for row in report["per_row"]] == answer["ids"] and all(math.isclose(*pair) for pair in pairs)


def as_json(request: dict) -> tuple[bytes, dict]:
    return json.dumps(request).encode(), {"Content-Type": "application/json"}


def as_gzip(request: dict) -> tuple[bytes, dict]:
    body, headers = as_json(request)
    return gzip.compress(body), headers | {"Content-Encoding": "gzip"}


def as_upload(request: dict) -> tuple[bytes, dict]:
    parts = {
        'name="request"': json.dumps({name: value for name, value in request.items() if name != "rows"}),
        'name="file"; filename="rows.jsonl"': "\n".join(map(json.dumps, request["rows"])),
    }
    form = "".join(f"--cut\r\nContent-Disposition: form-data; {name}\r\n\r\n{text}\r\n" for name, text in parts.items())
    return f"{form}--cut--\r\n".encode(), {"Content-Type": "multipart/form-data; boundary=cut"}


def exchange(
    connection: http.client.HTTPConnection, path: str, body: bytes | None = None, headers: dict | None = None
) -> tuple[str, dict]:
    try:
        connection.request("POST" if body else "GET", path, body, headers or {})
        reply = connection.getresponse()
        return str(reply.status), json.loads(reply.read())
    except (OSError, ValueError, http.client.HTTPException) as error:
        connection.close()
        return type(error).__name__, {}


def score(port: int, seed: str, stop: threading.Event) -> collections.Counter:
    counts, rng = collections.Counter(), random.Random(seed)
    connection = http.client.HTTPConnection("127.0.0.1", port, timeout=PATIENCE_SECONDS)
    while not stop.is_set():
        request, answer = make_case(rng)
        status, report = exchange(connection, "/v1/score", *rng.choice([as_json, as_json, as_gzip, as_upload])(request))
        counts[status if status != "200" else "right" if is_right(report, answer) else "wrong"] += 1
    connection.close()
    return counts


def abandon(port: int, stop: threading.Event) -> collections.Counter:
    """Hangs up on a row that would take minutes, and halfway through an upload, in turn."""
    counts = collections.Counter()
    row = {"prediction": "a b " * 12_000, "references": ["b a " * 12_000] * 20}
    endless = {"metrics": ["rougeW"], "rows": [row]}
    upload, headers = as_upload(endless)
    requests = [as_json(endless), (upload[: len(upload) // 2], headers | {"Content-Length": str(len(upload))})]
    while not stop.is_set():
        connection = http.client.HTTPConnection("127.0.0.1", port, timeout=PATIENCE_SECONDS)
        connection.request("POST", "/v1/score", *requests[counts["abandoned"] % 2])
        stop.wait(1)
        connection.close()
        counts["abandoned"] += 1
    return counts


def probe(port: int, stop: threading.Event) -> collections.Counter:
    counts = collections.Counter()
    while not stop.wait(0.25):
        for path in ("/q/health/live", "/q/health/ready"):
            connection = http.client.HTTPConnection("127.0.0.1", port, timeout=5)
            status, _ = exchange(connection, path)
            connection.close()
            counts["health up" if status == "200" else f"health {status}"] += 1
    return counts


def load(port: int, clients: int, seconds: float, seed: str) -> collections.Counter:
    stop = threading.Event()
    with ThreadPoolExecutor(clients + 2) as pool:
        work = [pool.submit(score, port, f"{seed} {n}", stop) for n in range(clients)]
        work += [pool.submit(probe, port, stop), pool.submit(abandon, port, stop)]
        try:
            time.sleep(seconds)
        finally:
            stop.set()
    return sum((future.result() for future in work), collections.Counter())


def resident_mib(pid: int) -> float:
    return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(pid)])) / 1024


def live_heap_mib(pid: int) -> float:
    home = os.environ.get("JAVA_HOME")
    jcmd = shutil.which("jcmd", path=home and f"{home}/bin") or sys.exit("error: the JDK's jcmd was not found.")
    histogram = subprocess.check_output([jcmd, str(pid), "GC.class_histogram"], text=True)
    return int(histogram.split()[-1]) / 2**20


def await_port(server: subprocess.Popen, log: Path) -> int:
    while not (line := re.search(r"Listening on http://127\.0\.0\.1:(\d+)\n", log.read_text())):
        if server.poll() is not None:
            sys.exit(f"error: the server did not start:\n{log.read_text()}")
        time.sleep(0.2)
    return int(line[1])


def check(server: subprocess.Popen, port: int, args: argparse.Namespace) -> list[str]:
    """Prints what it measured, and returns what is wrong."""
    warm_up = load(port, args.clients, args.warm_up, "warm-up")
    heap = [] if args.native else [live_heap_mib(server.pid)]
    resident = [resident_mib(server.pid)]
    counts = load(port, args.clients, args.seconds, "load")
    resident.append(resident_mib(server.pid))
    heap += [] if args.native else [live_heap_mib(server.pid)]

    print(f"warm-up: {dict(warm_up)}")
    print(f"{args.clients} clients for {args.seconds:g} s: {dict(counts)}")
    print(f"resident memory: {resident[0]:.0f} MiB before, {resident[1]:.0f} MiB after")
    expected = ("right", "429", "health up", "abandoned")
    faults = [f"{n} x {what}" for what, n in (warm_up + counts).items() if what not in expected]
    if not (counts["right"] and counts["health up"]):
        faults.append("nothing was answered")
    if resident[1] > resident[0] + MOST_RESIDENT_GROWTH_MIB and args.seconds >= 60:
        faults.append("resident memory grew")
    if heap:
        print(f"live heap: {heap[0]:.1f} MiB before, {heap[1]:.1f} MiB after")
        if heap[1] > heap[0] + MOST_HEAP_GROWTH_MIB:
            faults.append("the live heap grew")
    server.terminate()
    if server.wait(PATIENCE_SECONDS) != 128 + signal.SIGTERM:
        faults.append(f"SIGTERM ended the server with status {server.returncode}")
    return faults


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--clients", type=int, default=64)
    parser.add_argument("--seconds", type=float, default=60, help="under 60, resident memory is shown but not judged")
    parser.add_argument("--warm-up", type=float, default=30, metavar="SECONDS")
    parser.add_argument("--native", metavar="EXECUTABLE", help="load this native server instead")
    args = parser.parse_args()

    command = [str(LAUNCHER), "serve", "--host", "127.0.0.1", "--port", "0"]
    if args.native:
        command = [args.native, HEAP, "-Dquarkus.http.host=127.0.0.1", "-Dquarkus.http.port=0"]
    environment = {name: value for name, value in os.environ.items() if not name.startswith("ASSAY_")}
    # With all of the heap in use from the start, growth in resident memory is growth outside it.
    environment["ASSAY_JAVA_OPTS"] = f"{HEAP} -Xms256m -XX:+AlwaysPreTouch"
    with tempfile.NamedTemporaryFile() as log:
        server = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=log, env=environment)
        try:
            faults = check(server, await_port(server, Path(log.name)), args)
        finally:
            server.kill()
            server.wait()
    if faults:
        sys.exit("failed: " + "; ".join(faults))


if __name__ == "__main__":
    main()
