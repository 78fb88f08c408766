"""From an upload to its report, by every route."""

import json
from urllib.parse import quote_plus

import pytest
from function import Function, FunctionError
from rows import PERFECT, THREE_QUARTERS, lines
from stack import INPUT, OUTPUT, UNVERSIONED, Json, Stack

KEYS = ["a b.jsonl", "a+b.jsonl", "100%25 50%.jsonl", "결과/시험 1.jsonl", "<i>&?#"]


def rouge1(report: Json) -> float:
    return report["metrics"]["rouge1"]["score"]


def through_sqs(**bodies: str) -> Json:
    return {"Records": [{"eventSource": "aws:sqs", "messageId": name, "body": body} for name, body in bodies.items()]}


def test_an_upload_gets_a_report_rows_and_a_page(stack: Stack, function: Function) -> None:
    event = stack.upload("runs/a.jsonl", lines(THREE_QUARTERS, PERFECT))
    function.invoke(event)
    report = stack.report("runs/a.jsonl")
    assert list(report["metrics"])[:2] == ["bleu", "rouge1"]
    assert rouge1(report) == 0.875
    version = event["Records"][0]["s3"]["object"]["versionId"]
    source = {"bucket": INPUT, "key": "runs/a.jsonl", "version": version}
    assert source.items() <= report["source"].items()
    rows = map(json.loads, stack.read(report["files"]["rows"]).splitlines())
    assert [(row["row"], row["rouge1"]) for row in rows] == [(1, 0.75), (2, 1)]
    assert "고양이" in stack.read(report["files"]["html"]).decode()
    writes = [each for each in stack.gateway.requests if each.startswith("PUT")]
    assert len(writes) == 3 and "report.json" in writes[-1]


@pytest.mark.parametrize("key", KEYS)
def test_odd_keys(stack: Stack, function: Function, key: str) -> None:
    function.invoke(stack.upload(f"keys/{key}", lines(THREE_QUARTERS)))
    report = stack.report(f"keys/{key}")
    assert rouge1(report) == 0.75
    assert b"<i>&" not in stack.read(report["files"]["html"])


@pytest.mark.parametrize("encoded", [False, True])
@pytest.mark.parametrize("name", KEYS[:4])
def test_eventbridge(stack: Stack, function: Function, name: str, encoded: bool) -> None:
    key = f"bridge-{encoded}/{name}"
    sent = stack.upload(key, lines(THREE_QUARTERS))["Records"][0]["s3"]["object"]
    described = {
        "key": quote_plus(key) if encoded else key,
        "etag": sent["eTag"],
        "version-id": sent["versionId"],
    }
    function.invoke(
        {
            "source": "aws.s3",
            "detail-type": "Object Created",
            "detail": {"bucket": {"name": INPUT}, "object": described},
        }
    )
    assert rouge1(stack.report(key)) == 0.75


def test_the_bucket_s_own_notifications(stack: Stack, function: Function) -> None:
    queue = stack.sqs.create_queue(QueueName="uploads")["QueueUrl"]
    target = "arn:aws:sqs:us-east-1:123456789012:uploads"
    stack.s3.put_bucket_notification_configuration(
        Bucket=UNVERSIONED,
        NotificationConfiguration={"QueueConfigurations": [{"QueueArn": target, "Events": ["s3:ObjectCreated:*"]}]},
    )
    stack.upload("queued/한 a+b.jsonl", lines(THREE_QUARTERS), UNVERSIONED)
    stack.s3.put_bucket_notification_configuration(Bucket=UNVERSIONED, NotificationConfiguration={})
    bodies = {each["MessageId"]: each["Body"] for each in stack.receive(queue)}
    assert any("s3:TestEvent" in body for body in bodies.values())
    assert function.invoke(through_sqs(**bodies)) == {"batchItemFailures": []}
    assert rouge1(stack.report("queued/한 a+b.jsonl")) == 0.75


def test_through_sns(stack: Stack, function: Function) -> None:
    message = json.dumps(stack.upload("sns/a b.jsonl", lines(THREE_QUARTERS)))
    function.invoke({"Records": [{"EventSource": "aws:sns", "Sns": {"Type": "Notification", "Message": message}}]})
    assert rouge1(stack.report("sns/a b.jsonl")) == 0.75


@pytest.mark.parametrize("raw", ["true", "false"])
def test_through_sns_and_then_sqs(stack: Stack, function: Function, raw: str) -> None:
    name = f"raw-{raw}"
    topic = stack.sns.create_topic(Name=name)["TopicArn"]
    queue = stack.sqs.create_queue(QueueName=name)["QueueUrl"]
    target = f"arn:aws:sqs:us-east-1:123456789012:{name}"
    stack.sns.subscribe(TopicArn=topic, Protocol="sqs", Endpoint=target, Attributes={"RawMessageDelivery": raw})
    stack.sns.publish(TopicArn=topic, Message=json.dumps(stack.upload(f"{name}.jsonl", lines(THREE_QUARTERS))))
    (message,) = stack.receive(queue)
    assert function.invoke(through_sqs(only=message["Body"])) == {"batchItemFailures": []}
    assert rouge1(stack.report(f"{name}.jsonl")) == 0.75


@pytest.mark.parametrize(
    "event",
    [
        {"Records": []},
        {"Records": [{"eventSource": "aws:kinesis"}]},
        {"Records": [{"EventSource": "aws:sns", "Sns": {"Message": "a plain message"}}]},
        {"source": "aws.s3", "detail-type": "AWS API Call via CloudTrail", "detail": {}},
        {"source": "assay", "detail-type": "Report Published", "detail": {}},
    ],
)
def test_an_event_that_is_not_understood_is_an_error(function: Function, event: Json) -> None:
    with pytest.raises(FunctionError, match="not understood"):
        function.invoke(event)


def test_sqs_gets_back_only_what_failed(stack: Stack, function: Function) -> None:
    good = json.dumps(stack.upload("sqs/a.jsonl", lines(PERFECT)))
    answer = function.invoke(through_sqs(junk="{", other='{"a": 1}', good=good))
    failed = [each["itemIdentifier"] for each in answer["batchItemFailures"]]
    assert failed == ["junk", "other"]
    assert rouge1(stack.report("sqs/a.jsonl")) == 1


def test_several_records(stack: Stack, function: Function) -> None:
    bodies = {"a": lines(PERFECT), "b": b"{broken\n", "c": lines(THREE_QUARTERS)}
    events = [stack.upload(f"several/{k}.jsonl", body) for k, body in bodies.items()]
    function.invoke({"Records": [event["Records"][0] for event in events]})
    assert rouge1(stack.report("several/a.jsonl")) == 1
    assert stack.report("several/b.jsonl")["error"]["row"] == 1
    assert rouge1(stack.report("several/c.jsonl")) == 0.75


def test_what_is_no_upload(stack: Stack, function: Function) -> None:
    function.invoke({"Service": "Amazon S3", "Event": "s3:TestEvent"})
    function.invoke(stack.upload("quiet/", b""))
    function.invoke(stack.upload("quiet/assay.json", {"metrics": "bleu"}))
    assert stack.gateway.requests == []


def test_reports_cannot_set_off_reports(stack: Stack, function: Function) -> None:
    with pytest.raises(FunctionError, match="output bucket"):
        function.invoke(stack.upload("loop.jsonl", lines(PERFECT), OUTPUT))
    assert stack.keys("loop.jsonl/") == []


@pytest.mark.parametrize(
    "name, body, code, hint",
    [
        ("empty.jsonl", b"", "bad-input", "empty"),
        ("cut.jsonl", lines(PERFECT) + b'\n{"prediction": "a', "bad-row", "line 3"),
        ("latin.jsonl", b'{"prediction": "\xe9"}\n', "bad-row", "UTF-8"),
        ("cut.jsonl.gz", b"\x1f\x8b\x08\x00", "bad-input", "cut.jsonl.gz"),
        ("k" * 1000, lines(PERFECT), "bad-request", "shorter"),
    ],
    ids=["empty", "cut", "latin-1", "cut-gzip", "long-key"],
)
def test_a_bad_file_gets_an_error_and_no_retry(
    stack: Stack, function: Function, name: str, body: bytes, code: str, hint: str
) -> None:
    function.invoke(stack.upload(f"bad/{name}", body))
    error = stack.report(f"bad/{name}")["error"]
    assert error["code"] == code and hint in error["message"]
    assert stack.keys(f"bad/{name}/") == [f"bad/{name}/report.json"]


def test_the_nearest_assay_json_rules(stack: Stack, function: Function) -> None:
    stack.upload("near/assay.json", {"metrics": "bleu"})
    columns = {"prediction": "said.text", "references": "wanted"}
    request = {"metrics": "rouge1", "ci": True, "by": "kind", "columns": columns}
    stack.upload("near/er/assay.json", request | {"on_error": "skip"})
    row = {"said": {"text": "a b c d"}, "wanted": "a b c e", "kind": "x"}
    function.invoke(stack.upload("near/er/deep/a.jsonl", lines(row, row) + b"{\n"))
    report = stack.report("near/er/deep/a.jsonl")
    assert report["metrics"]["rouge1"]["ci95"] == [0.75, 0.75]
    assert (report["groups"]["x"]["rows"], report["skipped"]) == (2, 1)
    function.invoke(stack.upload("near/err/a.jsonl", lines(PERFECT)))
    assert list(stack.report("near/err/a.jsonl")["metrics"]) == ["bleu"]


@pytest.mark.parametrize(
    "body, hint",
    [
        (b'{"metrics": ', "assay.json, line 1: malformed JSON"),
        (b'{"metric": "bleu"}', "assay.json: the request has an unknown member"),
        (b'{"metrics": "blue"}', "bleu"),
        (b'{"rows": []}', "a file of their own"),
        (b" " * 70_000 + b"{}", "64 KiB"),
    ],
    ids=["malformed", "member", "metric", "rows", "size"],
)
def test_a_bad_assay_json(stack: Stack, function: Function, body: bytes, hint: str) -> None:
    stack.upload("misruled/assay.json", body)
    function.invoke(stack.upload("misruled/a.jsonl", lines(PERFECT)))
    assert hint in stack.report("misruled/a.jsonl")["error"]["message"]


def test_a_request_with_input_and_output(stack: Stack, function: Function) -> None:
    stack.upload("asked/assay.json", {"metrics": "bleu"})
    stack.upload("asked/a+b.jsonl", lines(THREE_QUARTERS))
    request = {"input": f"s3://{INPUT}/asked/a+b.jsonl"}
    assert function.invoke(request) == stack.report("asked/a+b.jsonl")
    assert list(stack.report("asked/a+b.jsonl")["metrics"]) == ["bleu"]
    request |= {"output": f"s3://{OUTPUT}/elsewhere/", "metrics": "rouge1"}
    assert function.invoke(request) == stack.report("elsewhere")
    assert rouge1(stack.report("elsewhere")) == 0.75


@pytest.mark.parametrize(
    "payload, hint",
    [
        ({"input": "/etc/passwd"}, "s3://bucket/key"),
        ({"input": "file:///etc/passwd"}, "s3://bucket/key"),
        ({"input": f"s3://{INPUT}/a", "output": "/tmp/"}, "s3://bucket/key"),
        ({"input": f"s3://{INPUT}/absent"}, "there is no"),
        ({"input": f"s3://{INPUT}/absent/"}, "folder"),
        ({"input": f"s3://{INPUT}/a", "rows": [PERFECT]}, "one or the other"),
        ({"step": "merge", "run": "../x"}, "state machine"),
    ],
)
def test_a_bad_request(function: Function, payload: Json, hint: str) -> None:
    error = function.invoke(payload)["error"]
    assert error["code"] == "bad-request" and hint in error["message"]


def test_an_oversized_body(function: Function) -> None:
    row = PERFECT | {"padding": "x" * (6 << 20)}
    assert function.invoke({"rows": [row]})["error"]["code"] == "too-large"


def test_logs_hold_figures_and_no_text(stack: Stack, function: Function) -> None:
    secret = {"prediction": "zebra7", "reference": "zebra7"}
    stack.upload("logged/assay.json", {"metrics": "rouge1", "by": "prediction"})
    function.invoke(stack.upload("logged/bad.jsonl", b'{"prediction": zebra7}\n'))
    function.invoke(stack.upload("logged/a.jsonl", lines(secret)))
    assert "zebra7" in stack.report("logged/bad.jsonl")["error"]["message"]
    assert "zebra7" not in function.log()
    line = json.loads(function.log().splitlines()[-1])
    assert line["upload"] == f"s3://{INPUT}/logged/a.jsonl"
    declared = line["_aws"]["CloudWatchMetrics"][0]["Metrics"]
    values = {each["Name"]: line[each["Name"]] for each in declared}
    assert values.pop("Time") >= 0
    assert values == {"Rows": 1, "SkippedRows": 0, "Score.rouge1": 1}
