"""Plugins, certificates and the `assay` command."""

import json
import os
import ssl
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import assay
import pytest
import trustme


@pytest.fixture(scope="module")
def plugins(root, tmp_path_factory):
    folder, classes = tmp_path_factory.mktemp("plugins"), tmp_path_factory.mktemp("classes")
    source, tools = root / "examples/plugin/src/main", Path(os.environ.get("JAVA_HOME", ""), "bin")
    javac, jar = (tools / name if tools.is_absolute() else name for name in ("javac", "jar"))
    api = next(Path(assay._java.HOME).glob("lib/metric-api-*.jar"))
    subprocess.run([javac, "--release", "17", "-cp", api, "-d", classes, *source.rglob("*.java")], check=True)
    subprocess.run([jar, "cf", folder / "p.jar", "-C", classes, ".", "-C", source / "resources", "."], check=True)
    return folder


def test_a_plugin_loads_from_an_argument_or_the_environment(plugins, monkeypatch):
    keywords = [["refund", "receipt"]]
    with pytest.raises(assay.UsageError, match="keyword_coverage"):
        assay.Scorer("keyword_coverage")

    assert assay.Scorer("keyword_coverage", plugins=plugins)(["Refunds take days."], keywords=keywords) == [0.5]
    monkeypatch.setenv("ASSAY_PLUGINS", str(plugins))
    assert assay.Scorer("keyword_coverage")(["Refunds take days."], keywords=keywords) == [0.5]


@pytest.fixture
def empty_hub(tmp_path, monkeypatch):
    """A hub on loopback, with a certificate from a new authority. Yields its file, and the paths asked for."""
    asked = []

    class NotFound(BaseHTTPRequestHandler):
        def do_GET(self):
            asked.append(self.path)
            self.send_error(404)

        do_HEAD = do_GET

    authority, context = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert("127.0.0.1").configure_cert(context)
    authority.cert_pem.write_to_path(tmp_path / "authority.pem")
    with HTTPServer(("127.0.0.1", 0), NotFound) as server:
        server.socket = context.wrap_socket(server.socket, server_side=True)
        threading.Thread(target=server.serve_forever, daemon=True).start()
        monkeypatch.setenv("HF_ENDPOINT", f"https://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("HF_HOME", str(tmp_path))
        monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        for name in ("HF_HUB_OFFLINE", "HF_HUB_CACHE", "HF_TOKEN"):
            monkeypatch.delenv(name, raising=False)
        yield tmp_path / "authority.pem", asked
        server.shutdown()


@pytest.mark.parametrize("variable", ["SSL_CERT_FILE", "REQUESTS_CA_BUNDLE"])
def test_downloads_trust_what_python_trusts(empty_hub, variable, monkeypatch):
    authority, asked = empty_hub
    monkeypatch.setenv(variable, str(authority))

    with pytest.raises(assay.UsageError):
        assay.Scorer("perplexity:model=some/model")

    assert "some/model" in asked[0]


def test_downloads_trust_nothing_else(empty_hub):
    with pytest.raises(assay.RunError, match="(?i)certific"):
        assay.Scorer("perplexity:model=some/model")

    assert not empty_hub[1]


def test_the_command_needs_no_java_of_the_machines(root, tmp_path):
    file = root / "examples/answers.jsonl"
    variables = {"PATH": str(tmp_path), "JAVA_HOME": str(tmp_path), "XDG_CACHE_HOME": str(tmp_path)}
    command = [Path(sys.executable).with_name("assay"), "score", file, "--format", "json"]

    done = subprocess.run(command, env=os.environ | variables, capture_output=True, text=True, check=True)

    assert json.loads(done.stdout) == assay.score(file).to_dict()
    assert done.stderr == ""
