"""Times features on a small and a large input, from the command line, from Python and through the server.

python bench/sizes.py [--only math,agree] [--ways command,server]
"""

import argparse
import json
import os
import statistics
import subprocess
import time
import urllib.request
import warnings
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from random import Random

import shapes
from server_load import await_port
from timing import Timings

ROOT = Path(__file__).resolve().parent.parent
SMALL = 64
MODEL = "cross-encoder/ms-marco-MiniLM-L6-v2"


@dataclass
class Work:
    shape: Callable[[Random, int], shapes.Row]
    large: int
    metrics: list[str]
    settings: dict[str, str] = field(default_factory=dict)
    verb: str = "score"
    extension: str = "jsonl"
    # Flags that write files, which only the command line has.
    files: tuple[str, ...] = ()

    def input(self, size: int, folder: Path) -> Path:
        path = folder / f"{self.shape.__name__}-{size}.{self.extension}"
        if not path.exists():
            rows = map(partial(self.shape, Random(size)), range(size))
            if self.extension == "eval":
                shapes.write_inspect_log(path, rows)
            else:
                path.write_text("".join(json.dumps(row, ensure_ascii=False) + "\n" for row in rows), encoding="utf-8")
        return path


WORK = {
    "math": Work(shapes.solved, 50_000, ["math"]),
    "math-unboxed": Work(shapes.unboxed, 50_000, ["math"]),
    "reasoning": Work(shapes.reasoned_chat, 5_000, ["math"]),
    "samples": Work(shapes.sampled, 64_000, ["math:samples=pass@8", "math:samples=maj@64"]),
    "json_match": Work(shapes.deep_json, 20_000, ["json_match"]),
    "tool_calls": Work(shapes.calls, 50_000, ["tool_calls"]),
    "labels": Work(shapes.labelled, 200_000, ["accuracy", "macro_f1"]),
    "value": Work(shapes.rated, 200_000, ["value:field=a"], {"by": "topic"}),
    "inspect": Work(shapes.solved, 10_000, ["value:field=scores.match.value"], extension="eval"),
    "agree": Work(shapes.rated, 20_000, ["value:field=a", "value:field=b"], {"human": "rating"}, "agree"),
    "html": Work(shapes.solved, 20_000, ["math"], files=("--html", "{}.html")),
    "junit": Work(shapes.solved, 20_000, ["math"], files=("--fail-under", "math=0.1", "--junit", "{}.xml")),
    "classifier": Work(shapes.labelled, 500, [f"classifier:model={MODEL},pair=references"]),
}


def from_command_line(launcher: Path, work: Work, file: Path) -> None:
    flags = [f"--metric={spec}" for spec in work.metrics] + [f"--{name}={to}" for name, to in work.settings.items()]
    Timings([launcher, work.verb, file, *flags, *(word.format(file) for word in work.files)]).run()


def from_python(work: Work, file: Path) -> None:
    import assay

    warnings.simplefilter("ignore", assay.AssayWarning)
    getattr(assay, work.verb)(file, metrics=work.metrics, **work.settings)


def through_server(port: int, work: Work, file: Path) -> None:
    part = "--cut\r\nContent-Disposition: form-data; name={}\r\n\r\n"
    settings = part.format("request") + json.dumps({"metrics": work.metrics} | work.settings) + "\r\n"
    form = (settings + part.format(f'file; filename="{file.name}"')).encode() + file.read_bytes() + b"\r\n--cut--\r\n"
    headers = {"Content-Type": "multipart/form-data; boundary=cut"}
    request = urllib.request.Request(f"http://127.0.0.1:{port}/v1/{work.verb}", form, headers)
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request) as reply:
        reply.read()


@contextmanager
def serving(launcher: Path, log: Path, models: dict[str, str]) -> Iterator[int]:
    command = [launcher, "serve", "--host", "127.0.0.1", "--port", "0"]
    with log.open("w") as errors:
        server = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=errors, env=os.environ | models)
        try:
            yield await_port(server, log)
        finally:
            server.terminate()
            server.wait()


def median_seconds(call: Callable[[], None], rounds: int, warm: bool) -> str:
    """If it is to be warm, one more call goes first."""
    seconds = []
    for _ in range(warm + rounds):
        start = time.perf_counter()
        call()
        seconds.append(time.perf_counter() - start)
    return f"{statistics.median(seconds[warm:]):.2g}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--only", default=",".join(WORK), help="default: %(default)s")
    parser.add_argument("--ways", default="command,python,server", help="default: %(default)s")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--assay", type=Path, default=ROOT / "assay", help="the launcher of the command and the server")
    parser.add_argument("--work", type=Path, default=ROOT / ".build/bench", help="where the inputs go")
    options = parser.parse_args()
    names, ways = options.only.split(","), options.ways.split(",")
    options.work.mkdir(parents=True, exist_ok=True)
    calls = {"command": partial(from_command_line, options.assay), "python": from_python}
    with ExitStack() as stack:
        if "server" in ways:
            models = {"ASSAY_MODELS": MODEL} if "classifier" in names else {}
            port = stack.enter_context(serving(options.assay, options.work / "server.log", models))
            calls["server"] = partial(through_server, port)
        print(
            f"| seconds on {SMALL} rows, and on many | rows | {' | '.join(ways)} |\n" + "|---" * (len(ways) + 2) + "|"
        )
        for name in names:
            work = WORK[name]
            files = [work.input(size, options.work) for size in (SMALL, work.large)]
            cells = [
                ", ".join(median_seconds(partial(calls[way], work, f), options.rounds, way != "command") for f in files)
                if way == "command" or not work.files
                else ""
                for way in ways
            ]
            print(f"| {name} | {work.large:,} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
