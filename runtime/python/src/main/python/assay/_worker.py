"""Keeps a Java process for the calls of this one."""

import os
import threading
import weakref
from collections import deque
from collections.abc import Sequence
from typing import TYPE_CHECKING

from . import _java
from ._errors import WorkerError, error_from, warn, warning
from ._process import FAILED, Answerer, Part, Process, Reply, encode

if TYPE_CHECKING:
    from ._evaluator import Evaluator


class LaterForms:
    """A result's forms other than JSON, which most callers never ask for.

    The worker keeps only its latest result. If this object is still alive at the next call or at a fork, it gets its
    forms then.
    """

    def __init__(self, worker: "Worker") -> None:
        self.worker: Worker | None = worker
        self.forms: dict[str, str] = {}

    def get(self) -> dict[str, str]:
        """There are none if the worker was killed meanwhile."""
        if worker := self.worker:
            worker.fetch_forms()
        return self.forms


class Worker:
    """Passes calls to a Java process, one at a time. It starts one when there is none: at first, and after a fork or a
    failure. Each starts in the folder and the environment that this object was made in."""

    _all: "weakref.WeakSet[Worker]" = weakref.WeakSet()
    _current: "Worker | None" = None
    _choosing = threading.Lock()

    def __init__(self, settings: object) -> None:
        self._settings = settings
        self._folder, self._variables = os.getcwd(), _java.environment()
        self.flags = self._variables.get("ASSAY_JAVA_OPTS", "").split()
        self._trust: bytes | None = None
        self._lock = threading.Lock()
        self._process: Process | None = None
        self._deputy: Worker | None = None
        self._waiting: weakref.WeakSet[LaterForms] = weakref.WeakSet()
        # A finaliser may run in the middle of a call, so it only queues its evaluator's number here.
        self.unused: deque[int] = deque()
        Worker._all.add(self)

    @classmethod
    def current(cls) -> "Worker":
        """Returns the worker for the present folder and environment. An earlier one lasts while a Scorer uses it."""
        settings = _java.settings()
        with cls._choosing:
            earlier = cls._current
            if earlier and earlier._settings == settings:
                return earlier
            worker = cls._current = Worker(settings)
        if earlier:
            earlier.fetch_forms()  # Or its last result would keep it running.
        return worker

    @classmethod
    def before_fork(cls) -> None:
        for worker in list(cls._all):
            worker.fetch_forms()

    @classmethod
    def after_fork(cls) -> None:
        cls._choosing = threading.Lock()
        for worker in cls._all:
            worker._lock = threading.Lock()
            if worker._process:
                worker._process.disown()
            worker._process = None
            worker._waiting.clear()

    def start(self) -> None:
        """Gives Java a head start on the first call, without waiting for it."""
        if self._process is None:
            with self._lock:
                self._running()

    def call(
        self, parts: Sequence[Part], evaluator: "Evaluator | None" = None, answerer: Answerer | None = None
    ) -> Reply:
        if (busy := self._process) and busy.is_in_function:
            # A metric function that itself uses Assay would wait for ever for the call that it is part of.
            return self._second_worker().call(parts, evaluator, answerer)
        with self._lock:
            if self._waiting:
                self._fetch_forms()
            process = self._running()
            if not process.has_certificates:
                self._exchange(process, [self._certificates()])
                process.has_certificates = True
            if self.unused:
                unused = [self.unused.popleft() for _ in range(len(self.unused))]
                process.open_evaluators.difference_update(unused)
                if self._deputy:
                    self._deputy.unused.extend(unused)
                self._exchange(process, [encode({"do": "close", "evaluators": unused})])
            if evaluator and evaluator.number not in process.open_evaluators:
                opened = self._exchange(process, evaluator.opening)[0]
                evaluator.keys, evaluator.for_reports = opened["keys"], opened["for_reports"]
                evaluator.fields = opened["fields"]
                process.open_evaluators.add(evaluator.number)
            members, data = self._exchange(process, parts, answerer) if parts else ({}, b"")
            if members.get("later") is True:
                members["later"] = LaterForms(self)
                self._waiting.add(members["later"])
            return members, data

    def fetch_forms(self) -> None:
        if self._waiting:
            with self._lock:
                self._fetch_forms()

    def finish(self) -> None:
        """Ends the process, and waits however long Java takes over that."""
        if self._process:
            self._process.popen.communicate()

    def _second_worker(self) -> "Worker":
        with Worker._choosing:
            if self._deputy is None:
                deputy = self._deputy = Worker(self._settings)
                deputy._folder, deputy._variables = self._folder, self._variables
                deputy.flags, deputy._trust = self.flags, self._trust
            return self._deputy

    def _fetch_forms(self) -> None:
        for later in list(self._waiting):
            try:
                if self._process and self._process.popen.poll() is None:
                    later.forms = self._exchange(self._process, [encode({"do": "forms"})])[0]
            finally:
                later.worker = None
                self._waiting.clear()

    def _running(self) -> Process:
        if (ended := self._process) and ended.popen.poll() is not None:
            self._process = None
            ended.stop()
            warn(warning("worker-restarted", f"Assay's worker {ended.fate()} while it was idle. Another was started."))
        self._process = self._process or Process(self._folder, self._variables, self.flags)
        return self._process

    def _certificates(self) -> bytes:
        if self._trust is None:
            from ._certificates import trust_store  # Importing ssl takes a while, and Java starts meanwhile.

            self._trust = encode({"do": "trust", "store": trust_store() or self._variables.get("ASSAY_TRUST_STORE")})
        return self._trust

    def _exchange(self, process: Process, parts: Sequence[Part], answerer: Answerer | None = None) -> Reply:
        try:
            kind, reply = process.exchange(parts, answerer)
        except EOFError:
            self._process = None
            process.stop()
            raise WorkerError(f"Assay's worker {process.fate()}. The next call starts another.") from None
        except BaseException:
            # Ctrl-C may come in the middle of a frame, and a model cannot be asked to stop.
            self._process = None
            process.popen.kill()
            process.stop()
            raise
        if kind == FAILED:
            raise error_from(reply[0])
        return reply


if hasattr(os, "register_at_fork"):
    os.register_at_fork(before=Worker.before_fork, after_in_child=Worker.after_fork)
