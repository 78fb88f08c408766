"""A class archive halves the worker's start. The first worker lists its classes, and they are archived once it ends."""

import os
import subprocess
import time
import zlib
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path

_KEPT_SECONDS = 30 * 24 * 3600


class Archive:
    """The archive that fits one Java and one set of jars. If the cache cannot be written, workers start without."""

    def __init__(self, made_of: Iterable[Path], variables: Mapping[str, str]) -> None:
        stamps = sorted((str(file), (status := file.stat()).st_size, status.st_mtime_ns) for file in made_of)
        cache = os.path.abspath(variables.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache"))
        self._file = Path(cache, "assay", "classes", f"python-{zlib.crc32(ascii(stamps).encode())}.jsa")
        self._owner = os.getpid()
        self._list: Path | None = None

    def flags(self) -> list[str]:
        """Returns what makes a worker use the archive or, if there is none yet, list its classes."""
        with suppress(OSError):
            if self._file.exists():
                return [f"-XX:SharedArchiveFile={self._file}"] if self._file.stat().st_size else []
            self._file.parent.mkdir(parents=True, exist_ok=True)
            listing = self._file.with_suffix(f".{os.urandom(4).hex()}.lst")
            listing.touch()
            self._list = listing
            return [f"-XX:DumpLoadedClassList={listing}"]
        return []

    def make(self, java: Sequence[str], ended_well: bool) -> None:
        """Archives what the worker listed. That takes a second or two, so nothing waits for it."""
        if self._list is None or self._owner != os.getpid():
            return
        with suppress(OSError):
            if not ended_well or self._file.exists():
                self._list.unlink()
                return
            # An empty file stops other processes from doing the same. Java ignores an archive that is not finished.
            self._file.touch(exist_ok=False)
            flags = ["-Xshare:dump", f"-XX:SharedClassListFile={self._list}", f"-XX:SharedArchiveFile={self._file}"]
            dump = subprocess.Popen(
                [*java, *flags],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                start_new_session=True,
                creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
            )
            dump.returncode = 0  # Or Python would warn that it is still running.
            # Each upgrade leaves an archive behind.
            for old in self._file.parent.glob("python-*"):
                if old.stat().st_mtime < time.time() - _KEPT_SECONDS:
                    old.unlink()
