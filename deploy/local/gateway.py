"""Stands before moto: it enforces IAM policies, calls our functions for the state machine, and injects faults."""

import contextlib
import http.client
import json
import re
import shutil
import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote

import iam
from function import Function, FunctionError
from template import Json

INVOKE = re.compile(r"/2015-03-31/functions/(.+)/invocations")
STATE_MACHINE = "state-machine"


@dataclass
class Fault:
    """Strikes the requests whose "METHOD /path range-or-target" matches, but for the first few."""

    pattern: str
    times: int = 1
    spare: int = 0
    status: int | None = None
    body: bytes = b"<Error><Code>SlowDown</Code></Error>"
    headers: dict[str, str] = field(default_factory=dict)
    cut_after: int | None = None
    before: Callable[[], object] = lambda: None
    struck: int = 0


class Gateway(ThreadingHTTPServer):
    def __init__(self, moto_port: int) -> None:
        super().__init__(("127.0.0.1", 0), Handler)
        self.moto_port = moto_port
        self.functions: dict[str, Function] = {}
        # By access key. A call with any other key is from moto's state machine.
        self.policies: dict[str, Json] = {}
        self.denials: list[iam.Right] = []
        self.faults: list[Fault] = []
        self.requests: list[str] = []
        self._lock = threading.Lock()
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def inject(self, fault: Fault) -> Fault:
        self.faults.append(fault)
        return fault

    def fault_for(self, request: str) -> Fault:
        with self._lock:
            self.requests.append(request)
            for fault in self.faults:
                if fault.struck < fault.times and re.search(fault.pattern, request):
                    fault.spare -= 1
                    if fault.spare < 0:
                        fault.struck += 1
                        return fault
        return Fault("")


class Handler(BaseHTTPRequestHandler):
    server: Gateway
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle(self) -> None:
        with contextlib.suppress(ConnectionError):
            super().handle()

    def serve(self) -> None:
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        if self.refuse(iam.needed(self.command, self.path, self.headers, body)):
            return
        detail = self.headers.get("Range") or self.headers.get("X-Amz-Target", "")
        fault = self.server.fault_for(f"{self.command} {unquote(self.path)} {detail}")
        fault.before()
        if fault.status:
            self.answer(fault.status, fault.body, fault.headers)
        elif invocation := INVOKE.match(self.path):
            self.invoke(self.server.functions[unquote(invocation[1])], body)
        else:
            self.forward(body, fault.cut_after)

    do_GET = do_HEAD = do_PUT = do_POST = do_DELETE = serve

    def refuse(self, rights: list[iam.Right]) -> bool:
        """Answers 403 if the caller lacks one of the rights, and returns whether it did."""
        key = self.headers["Authorization"].split("Credential=")[1].split("/")[0]
        policy = self.server.policies.get(key, self.server.policies[STATE_MACHINE])
        lacking = [right for right in rights if not iam.allows(policy, right)]
        if lacking:
            self.server.denials.extend(lacking)
            as_json = "X-Amz-Target" in self.headers
            body = b'{"__type": "AccessDenied"}' if as_json else b"<Error><Code>AccessDenied</Code></Error>"
            self.answer(403, body, {})
        return bool(lacking)

    def invoke(self, function: Function, payload: bytes) -> None:
        try:
            self.answer(200, function.send(payload), {})
        except FunctionError as error:
            body = json.dumps({"errorMessage": "died"} | json.loads(str(error)))
            self.answer(200, body.encode(), {"X-Amz-Function-Error": "Unhandled"})

    def answer(self, status: int, body: bytes, headers: dict[str, str]) -> None:
        self.send_response(status)
        for name, value in (headers | {"Content-Length": str(len(body))}).items():
            self.send_header(name, value)
        self.end_headers()
        if self.command != "HEAD":
            self.wfile.write(body)

    def forward(self, body: bytes, cut_after: int | None) -> None:
        moto = http.client.HTTPConnection("127.0.0.1", self.server.moto_port)
        with contextlib.closing(moto):
            headers = {k: v for k, v in self.headers.items() if k.lower() != "expect"}
            moto.request(self.command, self.path, body, headers)
            response = moto.getresponse()
            if response.status == 404 and self.refuse(iam.needed_for_404(self.path)):
                return
            self.send_response_only(response.status)
            for name, value in response.getheaders():
                if name.lower() != "connection":
                    self.send_header(name, value)
            self.end_headers()
            if cut_after is None:
                shutil.copyfileobj(response, self.wfile)
            else:
                self.wfile.write(response.read(cut_after))
                self.close_connection = True

    def log_message(self, *_: object) -> None:
        pass
