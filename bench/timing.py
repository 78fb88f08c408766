"""Times whole processes, by the operating system's accounts."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

Command = Sequence[str | Path]


@dataclass
class Timings:
    """The runs of one command."""

    command: Command
    output: str = ""
    wall: list[float] = field(default_factory=list)
    cpu: list[float] = field(default_factory=list)
    megabytes: list[float] = field(default_factory=list)

    def run(self) -> None:
        with tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as errors:
            start = time.perf_counter()
            process = subprocess.Popen(self.command, stdout=output, stderr=errors)
            _, status, usage = os.wait4(process.pid, 0)
            self.wall.append(time.perf_counter() - start)
            process.returncode = os.waitstatus_to_exitcode(status)
            if process.returncode != 0:
                errors.seek(0)
                raise SystemExit(f"{' '.join(map(str, self.command))} failed:\n{errors.read().decode()}")
            output.seek(0)
            self.output = output.read().decode()
        self.cpu.append(usage.ru_utime + usage.ru_stime)
        self.megabytes.append(usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10))

    def summary(self) -> str:
        wall, cpu, memory = map(statistics.median, (self.wall, self.cpu, self.megabytes))
        return f"{wall:.2f} / {cpu:.2f} / {memory:,.0f}"

    def ratio_to(self, other: "Timings") -> str:
        """The ratio of the median wall times, then the least and the greatest that any two runs give."""
        ratios = (
            statistics.median(self.wall) / statistics.median(other.wall),
            min(self.wall) / max(other.wall),
            max(self.wall) / min(other.wall),
        )
        return "{}x ({} to {})".format(*(f"{ratio:.3g}" for ratio in ratios))


def in_turns(contenders: list[Timings], rounds: int, patience: float) -> None:
    """Runs each once a round. One that has taken `patience` seconds in all sits the later rounds out."""
    for _ in range(rounds):
        for timings in contenders:
            if sum(timings.wall) < patience:
                timings.run()
