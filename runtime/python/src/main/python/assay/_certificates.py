"""Hands Java the certificates that Python trusts. The bundled Java knows only its own, and no company's proxy."""

import base64
import hashlib
import os
import re
import ssl
import struct
import sys
from collections.abc import Iterator
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path

_PEM = re.compile(rb"-----BEGIN CERTIFICATE-----([A-Za-z0-9+/=\s]+)-----END CERTIFICATE-----")


def trust_store() -> Path | None:
    """Returns a Java key store of those certificates, or None if Python has none or no folder can be written."""
    certificates = sorted(set(_trusted()))
    if not certificates:
        return None
    store = _key_store(certificates)
    name = hashlib.sha256(store).hexdigest()[:32] + ".jks"
    with suppress(OSError, RuntimeError):
        cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
        return _keep(store, cache.absolute() / "assay" / "certificates" / name)
    with suppress(OSError):
        import tempfile

        # A folder of our own, as nobody else may be able to swap the file.
        return _keep(store, Path(tempfile.mkdtemp(prefix="assay-")) / name)
    return None


def _trusted() -> Iterator[bytes]:
    """Yields the certificates of the ssl module, and those that requests and httpx use."""
    if sys.platform == "win32":
        yield from ssl.create_default_context().get_ca_certs(binary_form=True)
    defaults = ssl.get_default_verify_paths()
    places = [defaults.cafile, defaults.capath, os.environ.get("REQUESTS_CA_BUNDLE"), os.environ.get("CURL_CA_BUNDLE")]
    certifi = find_spec("certifi")
    if certifi and certifi.origin:
        places.append(str(Path(certifi.origin).with_name("cacert.pem")))
    for place in {Path(place) for place in places if place}:
        # OpenSSL reads only those files of a folder that are named for a hash.
        for file in place.glob("????????.[0-9]*") if place.is_dir() else [place]:
            with suppress(OSError, ValueError):
                yield from map(base64.b64decode, _PEM.findall(file.read_bytes()))


def _key_store(certificates: list[bytes]) -> bytes:
    """Writes the JKS format. Given no password, Java does not read the checksum that would follow."""
    entries = [struct.pack(">III", 0xFEEDFEED, 2, len(certificates))]
    for number, certificate in enumerate(certificates):
        # A trusted entry: its tag, name, date and type, and the certificate's length.
        entries += [struct.pack(">IH8sQH5sI", 2, 8, b"%08d" % number, 0, 5, b"X.509", len(certificate)), certificate]
    return b"".join(entries)


def _keep(content: bytes, path: Path) -> Path:
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        unfinished = path.with_suffix(f".{os.urandom(8).hex()}")
        unfinished.write_bytes(content)
        unfinished.replace(path)
    return path
