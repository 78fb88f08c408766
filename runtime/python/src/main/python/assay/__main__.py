"""The `assay` command: the archive's launcher, on the Java that came with the package."""

import os
import subprocess
import sys

from . import _java
from ._certificates import trust_store


def main() -> None:
    variables = _java.environment()
    if store := trust_store():
        variables["ASSAY_TRUST_STORE"] = str(store)
    launcher = os.path.join(_java.HOME, "bin", "assay")
    if sys.platform == "win32":
        sys.exit(subprocess.call([launcher + ".cmd", *sys.argv[1:]], env=variables))
    # The launcher needs the system's own tools, whatever PATH is.
    variables["PATH"] = os.pathsep.join(filter(None, [variables.get("PATH"), os.defpath]))
    os.execve("/bin/sh", ["sh", launcher, *sys.argv[1:]], variables)


if __name__ == "__main__":
    main()
