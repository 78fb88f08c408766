"""Events that come late or twice, objects that change, and an S3 or a function that fails."""

import json

import pytest
from function import Function, FunctionError
from gateway import Fault
from rows import PERFECT, THREE_QUARTERS, lines
from stack import INPUT, OUTPUT, UNVERSIONED, Json, Stack

OLD, NEW = lines(THREE_QUARTERS), lines(PERFECT)
# Past the 64 KiB by which a format is told.
LONG = OLD * 3000
# With ids like these, the rows' scores fill several parts of a multipart upload.
BULKY = lines(THREE_QUARTERS | {"id": "x" * 10_000}) * 1800
ALWAYS = 1000


def published(stack: Stack, key: str) -> float:
    """Returns ROUGE-1, once it is clear that the report's rows are its own."""
    report = stack.report(key)
    rows = stack.read(report["files"]["rows"]).splitlines()
    score = report["metrics"]["rouge1"]["score"]
    assert [json.loads(row)["rouge1"] for row in rows] == [score] * report["rows"]
    return score


def without_sequencer(event: Json) -> Json:
    del event["Records"][0]["s3"]["object"]["sequencer"]
    return event


def test_the_named_version_is_read(stack: Stack, function: Function) -> None:
    old, new = stack.upload("named.jsonl", OLD), stack.upload("named.jsonl", NEW)
    function.invoke(old)
    assert published(stack, "named.jsonl") == 0.75
    old_rows = stack.report("named.jsonl")["files"]["rows"]
    function.invoke(new)
    assert published(stack, "named.jsonl") == 1
    assert json.loads(stack.read(old_rows))["rouge1"] == 0.75


@pytest.mark.parametrize("sequenced", [True, False])
@pytest.mark.parametrize("bucket", [INPUT, UNVERSIONED])
@pytest.mark.parametrize("old_body", [OLD, b"{"], ids=["good", "bad"])
def test_late_and_duplicate_events_change_nothing(
    stack: Stack, function: Function, old_body: bytes, bucket: str, sequenced: bool
) -> None:
    key = f"late/{bucket}-{sequenced}-{len(old_body)}.jsonl"
    events = [stack.upload(key, body, bucket) for body in (old_body, NEW)]
    old, new = events if sequenced else map(without_sequencer, events)
    function.invoke(new)
    stack.gateway.requests.clear()
    function.invoke(old)
    function.invoke(new)
    assert not [each for each in stack.gateway.requests if each.startswith("PUT")]
    assert published(stack, key) == 1


@pytest.mark.parametrize("earlier_report", [False, True])
def test_a_newer_report_that_lands_in_the_last_moment_stays(
    stack: Stack, function: Function, earlier_report: bool
) -> None:
    key = f"race-{earlier_report}.jsonl"
    if earlier_report:
        function.invoke(stack.upload(key, OLD * 2))
    rival = stack.function(f"rival-{earlier_report}", function.package)
    old = stack.upload(key, OLD)
    stack.gateway.inject(Fault("PUT .*report.json", before=lambda: rival.invoke(stack.upload(key, NEW))))
    function.invoke(old)
    rival.kill()
    assert published(stack, key) == 1


@pytest.mark.parametrize("bucket, score", [(INPUT, 0.75), (UNVERSIONED, None)])
def test_an_object_that_is_replaced_while_it_is_read(
    stack: Stack, function: Function, bucket: str, score: float | None
) -> None:
    key = f"replaced-{bucket}.jsonl"
    old = stack.upload(key, LONG, bucket)
    stack.gateway.inject(Fault(f"GET /{bucket}/{key}", spare=1, cut_after=100_000))
    stack.gateway.inject(Fault("bytes=100000-", before=lambda: stack.upload(key, NEW * 9000, bucket)))
    function.invoke(old)
    assert (published(stack, key) if stack.has_report(key) else None) == score


def test_a_cut_stream_is_resumed(stack: Stack, function: Function) -> None:
    event = stack.upload("cut.jsonl", LONG)
    # Each cut falls on a line's end, where nothing in the bytes would give it away.
    stack.gateway.inject(Fault("GET /input/cut", ALWAYS, cut_after=400 * len(OLD)))
    function.invoke(event)
    assert stack.report("cut.jsonl")["rows"] == 3000
    assert published(stack, "cut.jsonl") == 0.75


def test_a_brief_503_goes_unnoticed(stack: Stack, function: Function) -> None:
    event = stack.upload("brief.jsonl", BULKY)
    for request in "GET /input/brief", "partNumber=2", "PUT .*report.json":
        stack.gateway.inject(Fault(request, status=503))
    function.invoke(event)
    assert published(stack, "brief.jsonl") == 0.75


@pytest.mark.parametrize(
    "name, fault",
    [
        ("read", Fault("GET /input/lasting/read", ALWAYS, status=503)),
        ("cut", Fault("GET /input/lasting/cut", ALWAYS, spare=1, cut_after=0)),
        ("rules", Fault("assay.json", ALWAYS, status=503)),
        ("rows", Fault("PUT .*rows.jsonl", ALWAYS, status=503)),
        ("report", Fault("PUT .*report.json", ALWAYS, status=503)),
    ],
)
def test_a_lasting_fault_throws_and_the_retry_succeeds(
    stack: Stack, function: Function, name: str, fault: Fault
) -> None:
    key = f"lasting/{name}.jsonl"
    event = stack.upload(key, LONG)
    stack.gateway.inject(fault)
    with pytest.raises(FunctionError, match="503|cutting"):
        function.invoke(event)
    assert not stack.has_report(key)
    fault.times = 0
    function.invoke(event)
    assert published(stack, key) == 0.75


def test_one_record_s_fault_spares_the_others(stack: Stack, function: Function) -> None:
    events = [stack.upload(f"spared/{name}.jsonl", NEW) for name in "ab"]
    stack.gateway.inject(Fault("spared/a.jsonl", ALWAYS, status=403))
    with pytest.raises(FunctionError):
        function.invoke({"Records": [event["Records"][0] for event in events]})
    assert published(stack, "spared/b.jsonl") == 1


def test_a_killed_function_leaves_the_old_report(stack: Stack, function: Function) -> None:
    function.invoke(stack.upload("killed.jsonl", NEW))
    event = stack.upload("killed.jsonl", BULKY)
    stack.gateway.inject(Fault("partNumber=2", before=function.kill))
    with pytest.raises(FunctionError, match="Runtime.ExitError"):
        function.invoke(event)
    assert published(stack, "killed.jsonl") == 1
    function.invoke(event)
    assert published(stack, "killed.jsonl") == 0.75


def test_a_bad_last_row_leaves_no_parts(stack: Stack, function: Function) -> None:
    function.invoke(stack.upload("parts.jsonl", BULKY + b"{\n"))
    assert stack.report("parts.jsonl")["error"]["row"] == 1801
    unfinished = stack.s3.list_multipart_uploads(Bucket=OUTPUT, Prefix="parts.jsonl")
    assert "Uploads" not in unfinished
    assert any("partNumber=1" in each for each in stack.gateway.requests)


def test_the_deadline_is_reported_with_its_remedy(stack: Stack, function: Function) -> None:
    function.invoke(stack.upload("slow.jsonl", LONG), seconds=0)
    error = stack.report("slow.jsonl")["error"]
    assert error["code"] == "deadline" and "FanOutBytes" in error["message"]


def test_a_record_that_had_no_time_is_retried(stack: Stack, function: Function) -> None:
    events = [stack.upload(f"hurried/{name}.jsonl", NEW) for name in "ab"]
    with pytest.raises(FunctionError, match="no time"):
        function.invoke({"Records": [e["Records"][0] for e in events]}, seconds=0)
    assert not stack.has_report("hurried/b.jsonl")
