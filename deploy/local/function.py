"""Runs a function.zip as Lambda does: a process that polls a Runtime API, here on loopback."""

import contextlib
import json
import os
import queue
import subprocess
import threading
import time
import uuid
import zipfile
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
# The managed Java runtime's own client, which a build of runtime/lambda leaves here.
RUNTIME_CLIENT = ROOT / "runtime/lambda/target/runtime-client"

# Whatever a test does, it has no real account to do it to.
OFFLINE = {
    "AWS_ACCESS_KEY_ID": "test",
    "AWS_SECRET_ACCESS_KEY": "test",
    "AWS_REGION": "us-east-1",
    "AWS_DEFAULT_REGION": "us-east-1",
    "AWS_ENDPOINT_URL": "http://127.0.0.1:9",
    "AWS_EC2_METADATA_DISABLED": "true",
    "OPT_OUT_TRACKING": "true",
    "SAM_CLI_TELEMETRY": "0",
    "NO_PROXY": "127.0.0.1,localhost",
}


class FunctionError(Exception):
    """The function threw or died, which is when Lambda tries again."""


@dataclass
class Call:
    payload: bytes
    seconds: float
    reply: queue.Queue[tuple[bool, bytes]] = field(default_factory=queue.Queue)


class Function:
    """One sandbox. It takes one call at a time, and starts again if it has died."""

    def __init__(self, package: Path, folder: Path, environment: dict[str, str]) -> None:
        self.arn = f"arn:aws:lambda:us-east-1:123456789012:function:{folder.name}"
        self.package = package
        self.environment = environment
        self.task = folder / "task"
        self._home = folder / "home"
        self._home.mkdir(parents=True)
        self._log = folder / "log"
        with zipfile.ZipFile(package) as archive:
            archive.extractall(self.task)
        self.native = (self.task / "bootstrap").exists()
        self._busy = threading.Lock()
        self._calls: queue.Queue[Call | None] = queue.Queue()
        self._current: Call | None = None
        self._process: subprocess.Popen[bytes] | None = None
        self._mourner: threading.Thread | None = None
        self._api = ThreadingHTTPServer(("127.0.0.1", 0), self._handler())
        threading.Thread(target=self._api.serve_forever, daemon=True).start()

    def invoke(self, payload: object, seconds: float = 900) -> Any:  # noqa: ANN401 (any JSON)
        return json.loads(self.send(json.dumps(payload).encode(), seconds))

    def send(self, payload: bytes, seconds: float = 900) -> bytes:
        with self._busy:
            dead = self._process is None or self._process.poll() is not None
            if dead and self._mourner:
                # Or it might blame this call for the last process's end.
                self._mourner.join()
            call = self._current = Call(payload, seconds)
            if dead:
                self._start()
            self._calls.put(call)
            succeeded, body = call.reply.get(timeout=900)
        if not succeeded:
            raise FunctionError(body.decode())
        return body

    def log(self) -> str:
        return self._log.read_text(encoding="utf-8")

    def peak_mebibytes(self) -> float:
        assert self._process
        status = Path(f"/proc/{self._process.pid}/status").read_text()
        return int(status.split("VmHWM:")[1].split()[0]) / 1024

    def spools(self) -> list[Path]:
        """The uploads that lie on its disk. Quarkus fixes a function's temporary folder at /tmp."""
        return list(Path("/tmp").glob(f"assay-*-{self._api.server_port}.spool"))

    def kill(self) -> None:
        if self._process:
            self._process.kill()
            self._process.wait()

    def close(self) -> None:
        self.kill()
        self._api.shutdown()
        self._api.server_close()

    def _command(self) -> list[str]:
        options = [f"-Xmx{self.environment.get('HEAP', '1g')}"]
        if self.native:
            (self.task / "bootstrap").chmod(0o755)
            return [str(self.task / "bootstrap"), *options]
        home = os.environ.get("JAVA_HOME")
        return [
            f"{home}/bin/java" if home else "java",
            *options,
            "-XX:+UseSerialGC",
            "--add-opens=java.base/java.util=ALL-UNNAMED",
            *("-cp", f"{RUNTIME_CLIENT}/*"),
            "com.amazonaws.services.lambda.runtime.api.client.AWSLambda",
            "io.quarkus.amazon.lambda.runtime.QuarkusStreamHandler::handleRequest",
        ]

    def _start(self) -> None:
        # A dead process's last poll must not take the new one's first call.
        self._calls.put(None)
        self._calls = queue.Queue()
        environment = {
            "PATH": os.environ["PATH"],
            "HOME": str(self._home),
            "AWS_LAMBDA_RUNTIME_API": f"127.0.0.1:{self._api.server_port}",
            "LAMBDA_TASK_ROOT": str(self.task),
            "DISABLE_SIGNAL_HANDLERS": "true",
            "LANG": "C.UTF-8",
        }
        with self._log.open("ab") as log:
            process = self._process = subprocess.Popen(
                self._command(),
                cwd=self.task,
                env=OFFLINE | environment | self.environment,
                stdout=log,
                stderr=log,
            )
        self._mourner = threading.Thread(target=self._mourn, args=[process], daemon=True)
        self._mourner.start()

    def _mourn(self, process: subprocess.Popen[bytes]) -> None:
        process.wait()
        if self._current:
            error = {"errorType": "Runtime.ExitError", "log": self.log()[-2000:]}
            self._current.reply.put((False, json.dumps(error).encode()))

    def _handler(self) -> type[BaseHTTPRequestHandler]:
        function = self

        class RuntimeApi(BaseHTTPRequestHandler):
            protocol_version = "HTTP/1.1"
            disable_nagle_algorithm = True

            def handle(self) -> None:
                with contextlib.suppress(ConnectionError):
                    super().handle()

            def do_GET(self) -> None:
                call = function._calls.get()
                if call is None:
                    self.close_connection = True
                    return
                deadline = round(1000 * (time.time() + call.seconds))
                self.send_response(200)
                self.send_header("Content-Type", "application/json")
                self.send_header("Content-Length", str(len(call.payload)))
                self.send_header("Lambda-Runtime-Aws-Request-Id", str(uuid.uuid4()))
                self.send_header("Lambda-Runtime-Deadline-Ms", str(deadline))
                self.send_header("Lambda-Runtime-Invoked-Function-Arn", function.arn)
                self.end_headers()
                self.wfile.write(call.payload)

            def do_POST(self) -> None:
                body = self.rfile.read(int(self.headers["Content-Length"]))
                assert function._current
                function._current.reply.put((self.path.endswith("/response"), body))
                self.send_response(202)
                self.send_header("Content-Length", "0")
                self.end_headers()

            def log_message(self, *_: object) -> None:
                pass

        return RuntimeApi
