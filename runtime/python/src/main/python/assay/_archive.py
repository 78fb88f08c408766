"""Java's ahead-of-time cache, from which a worker starts with its classes loaded. `_training.py` makes it."""

import os
import subprocess
import sys
import time
import zlib
from collections.abc import Iterable, Mapping
from contextlib import suppress

_DAY = 24 * 3600
# With them, the cache would hold machine code, and a home folder may be shared by machines of several kinds.
PORTABLE = ("-XX:+UnlockDiagnosticVMOptions", "-XX:-AOTAdapterCaching")


class Archive:
    """The cache that fits one Java and one set of jars. If it cannot be written, workers start without."""

    def __init__(self, made_of: Iterable[str], variables: Mapping[str, str]) -> None:
        stamps = sorted((file, (status := os.stat(file)).st_size, status.st_mtime_ns) for file in made_of)
        cache = os.path.abspath(variables.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache"))
        self._folder = os.path.join(cache, "assay", "classes")
        self._file = os.path.join(self._folder, f"python-{zlib.crc32(ascii(stamps).encode())}.aot")
        self._variables = variables
        self._owner = os.getpid()

    def flags(self) -> list[str]:
        # Java would refuse to start with both this cache and a user's -Xshare or -XX:SharedArchiveFile.
        own = "".join(value for name, value in self._variables.items() if "JAVA_" in name and "OPT" in name)
        with suppress(OSError):
            if os.path.getsize(self._file) and "share" not in own.lower():
                return [*PORTABLE, f"-XX:AOTCache={self._file}"]
        return []

    def make_if_missing(self) -> None:
        """That takes some seconds, so nothing waits for it."""
        # In a program that embeds Python, the executable is that program.
        if self._owner != os.getpid() or not os.path.basename(sys.executable or "").lower().startswith("python"):
            return
        with suppress(OSError):
            if os.path.exists(self._file) and os.path.getsize(self._file):
                return
            os.makedirs(self._folder, exist_ok=True)
            self._remove_old()
            # An empty file stops other processes from doing the same.
            open(self._file, "x").close()
            variables = {name: value for name, value in self._variables.items() if not name.startswith("ASSAY_")}
            job = subprocess.Popen(
                [sys.executable, "-m", "assay._training", self._file],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                cwd=self._folder,
                env=variables | {"PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))},
                start_new_session=True,
                creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
            )
            job.returncode = 0  # Or Python would warn that it is still running.

    def _remove_old(self) -> None:
        """Each upgrade leaves a cache behind, and a job that was killed leaves an empty one."""
        for file in list(os.scandir(self._folder)):
            status = file.stat()
            if file.name.startswith("python-") and time.time() - status.st_mtime > _DAY * (30 if status.st_size else 1):
                os.unlink(file)
