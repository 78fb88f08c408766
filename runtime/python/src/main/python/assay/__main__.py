"""The `assay` command: the archive's launcher, on the Java that came with the package."""

import os
import subprocess
import sys

from . import _java


def main() -> None:
    variables = _java.environment()
    if sys.platform == "win32":
        sys.exit(subprocess.call([_java.HOME / "bin" / "assay.cmd", *sys.argv[1:]], env=variables))
    # The launcher needs the system's own tools, whatever PATH is.
    variables["PATH"] = os.pathsep.join(filter(None, [variables.get("PATH"), os.defpath]))
    os.execve("/bin/sh", ["sh", str(_java.HOME / "bin" / "assay"), *sys.argv[1:]], variables)


if __name__ == "__main__":
    main()
