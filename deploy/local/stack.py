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
from gateway import STATE_MACHINE, Gateway
from iam import Right
from template import ACCOUNT, HISTORY, INPUT, OUTPUT, WORK, Json, Template

T = TypeVar("T")


UNVERSIONED, TEAM = "unversioned", "team"
MACHINE = f"arn:aws:states:us-east-1:{ACCOUNT}:stateMachine:assay-fan-out"
FAN_OUT_BYTES = 200_000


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
        self.template = Template(
            ExistingBucket=TEAM, ExistingPrefix="evals/", FanOutBytes=str(FAN_OUT_BYTES), FanOutConcurrency="2"
        )
        self._policy = Template(ExistingBucket=UNVERSIONED).get("ScoringPolicy", "PolicyDocument")
        self.gateway = Gateway(port)
        self.gateway.policies[STATE_MACHINE] = self.template.get("FanOut", "Policies", 0)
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
        services = ["s3", "sqs", "sns", "stepfunctions", "events"]
        self.s3, self.sqs, self.sns, self.sfn, self.events = map(self.client, services)
        for bucket in INPUT, UNVERSIONED, TEAM, OUTPUT, WORK, HISTORY:
            self.s3.create_bucket(Bucket=bucket)
        self.s3.put_bucket_versioning(Bucket=INPUT, VersioningConfiguration={"Status": "Enabled"})
        self.dead_letters = self.sqs.create_queue(QueueName="dead")["QueueUrl"]
        self._published = self.route("published", {"source": ["assay"]})
        self._not_passed = self.route("not-passed", self.template.get("NotPassed", "EventPattern"))

    def close(self) -> None:
        for function in self.gateway.functions.values():
            function.close()
        self._moto.kill()
        self._moto.wait()

    def function(self, name: str, package: Path, **environment: str) -> Function:
        """Returns one with only the variables that release 0.1.0 set, and so without events or history."""
        common = {
            "ASSAY_OUTPUT_BUCKET": OUTPUT,
            "ASSAY_WORK_BUCKET": WORK,
            "ASSAY_STATE_MACHINE": MACHINE,
            "ASSAY_FAN_OUT_CONCURRENCY": "2",
        }
        return self._function(name, package, common | environment, self._policy)

    def deployed(self, name: str, package: Path) -> Function:
        """Returns one with the variables that the template sets."""
        local = {"XDG_CACHE_HOME": str(self.folder / "cache"), "JAVA_TOOL_OPTIONS": ""}
        policy = self.template.get("ScoringPolicy", "PolicyDocument")
        return self._function(name, package, self.template.variables() | local, policy)

    def route(self, name: str, pattern: Json) -> str:
        """Returns a new queue, to which EventBridge sends the events that match."""
        queue = self.sqs.create_queue(QueueName=name)["QueueUrl"]
        self.events.put_rule(Name=name, EventPattern=json.dumps(pattern))
        self.events.put_targets(Rule=name, Targets=[{"Id": name, "Arn": f"arn:aws:sqs:us-east-1:{ACCOUNT}:{name}"}])
        return queue

    def published(self) -> list[Json]:
        """Returns the details of the function's events since the last look."""
        return [event["detail"] for event in self.drain(self._published)]

    def not_passed(self) -> list[Json]:
        """Returns those of them that the template's rule for emails matches."""
        return [event["detail"] for event in self.drain(self._not_passed)]

    def take_denials(self) -> list[Right]:
        denials, self.gateway.denials = self.gateway.denials, []
        return denials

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

    def read(self, key: str, bucket: str = OUTPUT) -> bytes:
        return self.s3.get_object(Bucket=bucket, Key=key)["Body"].read()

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

    def drain(self, queue: str) -> list[Json]:
        bodies = []
        while messages := self.receive(queue):
            for message in messages:
                bodies.append(json.loads(message["Body"]))
                self.sqs.delete_message(QueueUrl=queue, ReceiptHandle=message["ReceiptHandle"])
        return bodies

    def run_machine(self, function: Function, payload: Json) -> str:
        """Sends a payload that must start the state machine, and returns how that ended."""
        # Moto cannot start an execution beside an earlier one.
        self.sfn.delete_state_machine(stateMachineArn=MACHINE)
        self.sfn.create_state_machine(
            name=self.template.get("FanOut", "Name"),
            definition=self._definition(),
            roleArn="arn:aws:iam::123456789012:role/fan-out",
        )
        self.answer = function.invoke(payload)
        (execution,) = self.sfn.list_executions(stateMachineArn=MACHINE)["executions"]

        def ending() -> str | None:
            now = self.sfn.describe_execution(executionArn=execution["executionArn"])
            return None if now["status"] == "RUNNING" else now["status"]

        return wait_for("the state machine", ending)

    def _function(self, name: str, package: Path, environment: dict[str, str], policy: Json) -> Function:
        identity = {"AWS_ENDPOINT_URL": self._url, "AWS_ACCESS_KEY_ID": name}
        function = Function(package, self.folder / name, identity | environment)
        self.gateway.policies[name] = policy
        self.gateway.functions[function.arn] = function
        return function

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

    def client(self, service: str) -> Any:  # noqa: ANN401 (boto3 makes its classes at run time)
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
