"""What template.yaml deploys, in moto. Moto runs no functions, so tests carry each event to ours."""

import itertools
import json
import os
import re
import socket
import subprocess
import sys
import time
import urllib.request
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar
from urllib.parse import quote_plus

import boto3
from botocore.config import Config
from function import OFFLINE, ROOT, Function
from gateway import Gateway

T = TypeVar("T")
Json = dict[str, Any]

INPUT, UNVERSIONED, OUTPUT, WORK = "input", "unversioned", "output", "work"
MACHINE = "arn:aws:states:us-east-1:123456789012:stateMachine:fan-out"


def wait_for(what: str, look: Callable[[], T | None], seconds: float = 1500) -> T:
    deadline = time.monotonic() + seconds
    while not (found := look()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.2)
    return found


class Stack:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._sequence = itertools.count(0xFD)
        with socket.create_server(("127.0.0.1", 0)) as free:
            port = free.getsockname()[1]
        self.gateway = Gateway(port)
        self._moto_url = f"http://127.0.0.1:{port}"
        self._url = f"http://127.0.0.1:{self.gateway.server_port}"
        with (folder / "moto.log").open("wb") as log:
            self._moto = subprocess.Popen(
                [sys.executable, "-m", "moto.server", "-H127.0.0.1", f"-p{port}"],
                # Its Step Functions interpreter sends every call to MOTO_PORT.
                env=OFFLINE
                | {
                    "PATH": os.environ["PATH"],
                    "AWS_ENDPOINT_URL": self._url,
                    "MOTO_PORT": str(self.gateway.server_port),
                },
                stdout=log,
                stderr=log,
            )

    def create(self) -> None:
        wait_for("moto", self._configure_moto, 120)
        self.s3, self.sqs, self.sfn, self.events = map(self._client, ["s3", "sqs", "stepfunctions", "events"])
        for bucket in INPUT, UNVERSIONED, OUTPUT, WORK:
            self.s3.create_bucket(Bucket=bucket)
        self.s3.put_bucket_versioning(Bucket=INPUT, VersioningConfiguration={"Status": "Enabled"})
        self.dead_letters = self.sqs.create_queue(QueueName="dead")["QueueUrl"]

    def close(self) -> None:
        for function in self.gateway.functions.values():
            function.close()
        self._moto.kill()
        self._moto.wait()

    def function(self, name: str, package: Path, **environment: str) -> Function:
        common = {
            "AWS_ENDPOINT_URL": self._url,
            "ASSAY_OUTPUT_BUCKET": OUTPUT,
            "ASSAY_WORK_BUCKET": WORK,
            "ASSAY_STATE_MACHINE": MACHINE,
            "ASSAY_FAN_OUT_CONCURRENCY": "2",
        }
        function = Function(package, self.folder / name, common | environment)
        self.gateway.functions[function.arn] = function
        return function

    def upload(self, key: str, body: bytes | Json, bucket: str = INPUT) -> Json:
        """Returns the event that S3 documents, which has more in it than moto's."""
        data = body if isinstance(body, bytes) else json.dumps(body).encode()
        put = self.s3.put_object(Bucket=bucket, Key=key, Body=data)
        described = {
            "key": quote_plus(key, safe="/"),
            "size": len(data),
            "eTag": put["ETag"].strip('"'),
            "versionId": put.get("VersionId"),
            "sequencer": f"{next(self._sequence):X}",
        }
        record = {
            "eventSource": "aws:s3",
            "eventName": "ObjectCreated:Put",
            "s3": {"bucket": {"name": bucket}, "object": described},
        }
        return {"Records": [record]}

    def read(self, key: str) -> bytes:
        return self.s3.get_object(Bucket=OUTPUT, Key=key)["Body"].read()

    def report(self, key: str) -> Json:
        return json.loads(self.read(f"{key}/report.json"))

    def has_report(self, key: str) -> bool:
        return f"{key}/report.json" in self.keys(key)

    def keys(self, prefix: str, bucket: str = OUTPUT) -> list[str]:
        listing = self.s3.list_objects_v2(Bucket=bucket, Prefix=prefix)
        return [each["Key"] for each in listing.get("Contents", [])]

    def receive(self, queue: str) -> list[Json]:
        answer = self.sqs.receive_message(QueueUrl=queue, MaxNumberOfMessages=10)
        return answer.get("Messages", [])

    def run_machine(self, function: Function, payload: Json) -> str:
        """Sends a payload that must start the state machine, and returns how that ended."""
        # Moto cannot start an execution beside an earlier one.
        self.sfn.delete_state_machine(stateMachineArn=MACHINE)
        self.sfn.create_state_machine(
            name="fan-out",
            definition=self._definition(),
            roleArn="arn:aws:iam::123456789012:role/fan-out",
        )
        self.answer = function.invoke(payload)
        (execution,) = self.sfn.list_executions(stateMachineArn=MACHINE)["executions"]

        def ending() -> str | None:
            now = self.sfn.describe_execution(executionArn=execution["executionArn"])
            return None if now["status"] == "RUNNING" else now["status"]

        return wait_for("the state machine", ending)

    def _definition(self) -> str:
        """The real one, with shorter waits between its retries."""
        text = (ROOT / "deploy/fan-out.asl.json").read_text()
        text = re.sub(r'("IntervalSeconds"|"BackoffRate"): \d+', r"\1: 1", text)
        text = text.replace("${DeadLetterQueue}", self.dead_letters)
        return text.replace("${Partition}", "aws")

    def _configure_moto(self) -> bool:
        assert self._moto.poll() is None, (self.folder / "moto.log").read_text()
        request = urllib.request.Request(
            f"{self._moto_url}/moto-api/config",
            json.dumps({"stepfunctions": {"execute_state_machine": True}}).encode(),
            {"Content-Type": "application/json"},
        )
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        try:
            direct.open(request).close()
        except OSError:
            return False
        return True

    def _client(self, service: str) -> Any:  # noqa: ANN401 (boto3 makes its classes at run time)
        return boto3.client(
            service,
            endpoint_url=self._moto_url,
            region_name="us-east-1",
            aws_access_key_id="test",
            aws_secret_access_key="test",
            config=Config(
                proxies={},
                read_timeout=600,
                request_checksum_calculation="when_required",
                response_checksum_validation="when_required",
            ),
        )
