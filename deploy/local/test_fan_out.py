"""The real state machine, in moto's interpreter."""

import gzip
import json
from pathlib import Path

import pytest
from function import Function, FunctionError
from gateway import Fault
from rows import (
    PERFECT,
    THREE_QUARTERS,
    TINY_BERT,
    assay,
    figures,
    lines,
    near,
    scores,
    varied,
)
from stack import INPUT, OUTPUT, UNVERSIONED, WORK, Json, Stack

STEP = 1000
FOUR_RANGES = lines(THREE_QUARTERS) * 50


@pytest.fixture(scope="session")
def splitter(running_stack: Stack, package: Path, model_function: Function) -> Function:
    return running_stack.function(
        "splitter",
        package,
        ASSAY_FAN_OUT_BYTES=str(2 * STEP),
        ASSAY_MODEL_FUNCTION=model_function.arn,
    )


def in_one_call(stack: Stack, function: Function, key: str) -> Json:
    places = {"input": f"s3://{INPUT}/{key}", "output": f"s3://{OUTPUT}/one/{key}/"}
    return function.invoke(places)


def assert_same_results(stack: Stack, split: Json, whole: Json) -> None:
    assert scores(split) == scores(whole)
    for kind in "rows", "html":
        assert stack.read(split["files"][kind]) == stack.read(whole["files"][kind])


def padded(length: int, filler: str = "x") -> bytes:
    """A line of exactly this many bytes."""
    room = length - len(lines(THREE_QUARTERS | {"pad": ""}))
    count, rest = divmod(room, len(filler.encode()))
    return lines(THREE_QUARTERS | {"pad": "x" * rest + filler * count})


def test_the_merged_results_are_the_single_run_s(stack: Stack, function: Function, package: Path) -> None:
    """Enough rows for the bootstrap's buckets, and long ids for S3 to copy a range's rows."""
    rows = varied(12_000)
    for row in rows[6000:7000]:
        row["id"] += "x" * 32_000
    metrics = "bleu,rouge1,rougeL,perplexity,ndcg@3"
    request = {"metrics": metrics, "by": "topic", "ci": True, "on_error": "skip"}
    stack.upload("merged/assay.json", request)
    body = lines(*rows[:9000]) + b"\n{broken\n" + lines(*rows[9000:])
    event = stack.upload("merged/a.jsonl", body)
    coarse = stack.function("coarse", package, ASSAY_FAN_OUT_BYTES=str(len(body) - 100_000))
    assert stack.run_machine(coarse, event) == "SUCCEEDED"
    coarse.kill()
    assert any("partNumber" in each for each in stack.gateway.requests)
    split = stack.report("merged/a.jsonl")
    assert (split["rows"], split["skipped"]) == (12_000, 1)
    assert_same_results(stack, split, in_one_call(stack, function, "merged/a.jsonl"))


@pytest.mark.parametrize("where", [{}, {"topic": "news"}], ids=["all", "where"])
def test_the_first_rows_choose_every_range_s_metrics(
    stack: Stack, function: Function, splitter: Function, where: Json
) -> None:
    """Alone, the later ranges would call for perplexity and MRR too. Some ranges have no row that is chosen."""
    rows = [THREE_QUARTERS | {"id": f"a{number}", "topic": "news"} for number in range(3)] + varied(30)
    stack.upload("unnamed/assay.json", {"where": where})
    assert stack.run_machine(splitter, stack.upload("unnamed/a.jsonl", lines(*rows))) == "SUCCEEDED"
    assert_same_results(stack, stack.report("unnamed/a.jsonl"), in_one_call(stack, function, "unnamed/a.jsonl"))


def test_a_question_s_samples_meet_across_ranges(stack: Stack, function: Function, splitter: Function) -> None:
    """Each question has a right sample, and then two wrong ones in later ranges."""
    rows = [
        {"id": number % 20, "prediction": "yes" if number < 20 else "no", "reference": "yes"} for number in range(60)
    ]
    metrics = "exact_match:samples=pass@2,as=either,exact_match:samples=maj@2,as=vote"
    stack.upload("samples/assay.json", {"metrics": metrics, "ci": True})
    assert stack.run_machine(splitter, stack.upload("samples/a.jsonl", lines(*rows))) == "SUCCEEDED"
    split = stack.report("samples/a.jsonl")
    assert [split["metrics"][key]["score"] for key in ("either", "vote")] == pytest.approx([2 / 3, 0.5])
    assert_same_results(stack, split, in_one_call(stack, function, "samples/a.jsonl"))


def test_boundaries(stack: Stack, function: Function, splitter: Function) -> None:
    body = b"\xef\xbb\xbf" + padded(STEP - 3) + padded(STEP + 1) + b"\r\n"
    body += padded(2 * STEP + 200, "한") + lines(*[PERFECT] * 20).rstrip()
    assert body[STEP - 1] == body[2 * STEP] == ord("\n")
    assert any(body[n * STEP] & 0xC0 == 0x80 for n in (3, 4)), "inside a character"
    assert stack.run_machine(splitter, stack.upload("edges.jsonl", body)) == "SUCCEEDED"
    split = stack.report("edges.jsonl")
    assert split["rows"] == 23
    assert_same_results(stack, split, in_one_call(stack, function, "edges.jsonl"))


def test_the_first_error_has_the_whole_file_s_numbers(stack: Stack, splitter: Function) -> None:
    half = lines(THREE_QUARTERS) * 20
    event = stack.upload("wrong.jsonl", b"\n" + half + b"{\n" + half + b"[\n")
    assert stack.run_machine(splitter, event) == "SUCCEEDED"
    error = stack.report("wrong.jsonl")["error"]
    assert error["row"] == 21 and "wrong.jsonl, line 22" in error["message"]
    assert stack.keys("wrong.jsonl/") == ["wrong.jsonl/report.json"]


@pytest.mark.parametrize("missing", ["tallies/2.json", "rows/2.jsonl"])
def test_a_missing_range_fails_the_run(stack: Stack, splitter: Function, missing: str) -> None:
    key = f"holed/{missing}"
    stack.gateway.inject(Fault(f"GET /work/.*/{missing}", 1000, status=404))
    assert stack.run_machine(splitter, stack.upload(key, FOUR_RANGES)) == "FAILED"
    assert stack.keys(key) == []
    (letter,) = stack.receive(stack.dead_letters)
    stack.sqs.delete_message(QueueUrl=stack.dead_letters, ReceiptHandle=letter["ReceiptHandle"])
    assert json.loads(letter["Body"])["upload"] == f"s3://{INPUT}/{key}"
    assert f"{missing} is missing" in letter["Body"]


def test_a_killed_range_is_retried(stack: Stack, splitter: Function) -> None:
    stack.upload("retried.jsonl", FOUR_RANGES)
    stack.gateway.inject(Fault("PUT .*tallies/1", status=503, before=splitter.kill))
    request = {"input": f"s3://{INPUT}/retried.jsonl"}
    assert stack.run_machine(splitter, request) == "SUCCEEDED"
    assert stack.answer["report"] == f"s3://{OUTPUT}/retried.jsonl/report.json"
    report = stack.report("retried.jsonl")
    assert (report["rows"], report["metrics"]["rouge1"]["score"]) == (50, 0.75)


@pytest.mark.parametrize(
    "status, error",
    [
        (429, "TooManyRequestsException"),
        (409, "CodeArtifactUserPendingException"),
        (502, "ResourceNotReadyException"),
    ],
)
def test_a_throttled_or_waking_function_is_waited_for(
    stack: Stack, splitter: Function, status: int, error: str
) -> None:
    """Any other error is given up on at the fourth time."""
    refusal = {"status": status, "body": b"{}", "headers": {"x-amzn-ErrorType": error, "x-amzn-RequestId": "1"}}
    fault = stack.gateway.inject(Fault("/invocations", 5, **refusal))
    assert stack.run_machine(splitter, stack.upload(f"{error}.jsonl", FOUR_RANGES)) == "SUCCEEDED"
    assert (fault.struck, stack.report(f"{error}.jsonl")["rows"]) == (5, 50)


def test_a_run_that_release_0_1_0_began_is_finished(stack: Stack, splitter: Function) -> None:
    run = "1" * 24
    stack.upload("begun.jsonl", FOUR_RANGES)
    order = {"source": {"bucket": INPUT, "key": "begun.jsonl"}, "size": len(FOUR_RANGES), "request": {}}
    order["source"]["etag"] = stack.s3.head_object(Bucket=INPUT, Key="begun.jsonl")["ETag"].strip('"')
    stack.upload(f"{run}/order.json", order | {"format": 1, "output": f"s3://{OUTPUT}/begun.jsonl/"}, WORK)
    stack.upload(f"{run}/plan.json", {"format": 1, "step": 2 * STEP, "metrics": ["rouge1"]}, WORK)
    for step, index in ("survey", 0), ("survey", 1), ("prepare", 0), ("tally", 0), ("tally", 1), ("merge", 0):
        splitter.invoke({"step": step, "run": run, "range": index})
    report = stack.report("begun.jsonl")
    assert (report["rows"], report["metrics"]["rouge1"]["score"]) == (50, 0.75)


def test_ranges_of_two_versions_are_never_mixed(stack: Stack, splitter: Function) -> None:
    event = stack.upload("mixed.jsonl", FOUR_RANGES, UNVERSIONED)
    other = FOUR_RANGES.replace(b"rugs", b"mats")
    stack.gateway.inject(
        Fault(
            "PUT .*tallies/",
            before=lambda: stack.upload("mixed.jsonl", other, UNVERSIONED),
        )
    )
    assert stack.run_machine(splitter, event) == "SUCCEEDED"
    assert stack.keys("mixed.jsonl") == []


def test_a_duplicate_event_names_the_same_execution(stack: Stack, splitter: Function) -> None:
    event = stack.upload("twice.jsonl", FOUR_RANGES)
    before = len(stack.keys("", WORK))
    exists = b'{"__type": "ExecutionAlreadyExists"}'
    stack.gateway.inject(Fault("StartExecution", 2, status=400, body=exists))
    splitter.invoke(event)
    splitter.invoke(event)
    assert len(stack.keys("", WORK)) == before + 1


def test_a_file_of_another_format_version_is_refused(stack: Stack, splitter: Function) -> None:
    stack.upload(f"{'0' * 24}/order.json", {"format": 2}, WORK)
    with pytest.raises(FunctionError, match="another release"):
        splitter.invoke({"step": "merge", "run": "0" * 24})


def test_gzip_is_not_split(stack: Stack, splitter: Function) -> None:
    body = gzip.compress(lines(*varied(300)))
    assert len(body) > 2 * STEP
    splitter.invoke(stack.upload("packed.jsonl.gz", body))
    assert stack.report("packed.jsonl.gz")["rows"] == 300


@pytest.mark.parametrize("count, ranges", [(20, False), (120, True)])
def test_a_model_with_a_pre_pass_runs_in_the_model_function(
    stack: Stack,
    splitter: Function,
    model_function: Function,
    tmp_path: Path,
    count: int,
    ranges: bool,
) -> None:
    spec, key = f"bertscore:model={TINY_BERT},layer=2,idf=true", f"idf/{count}.jsonl"
    stack.upload("idf/assay.json", {"metrics": spec, "by": "topic", "ci": True})
    file = tmp_path / "a.jsonl"
    file.write_bytes(lines(*varied(count)))
    assert stack.run_machine(splitter, stack.upload(key, file.read_bytes())) == "SUCCEEDED"
    assert any("tallies/2" in each for each in stack.gateway.requests) == ranges
    assert key in model_function.log().splitlines()[-1]
    expected = assay("score", file, "-m", spec, "--by", "topic", "--ci")
    assert figures(scores(stack.report(key))) == near(expected, abs=1e-5)


def test_an_error_in_the_pre_pass_has_the_whole_file_s_numbers(stack: Stack, splitter: Function) -> None:
    spec = f"bertscore:model={TINY_BERT},layer=2,idf=true"
    stack.upload("idf-bad/assay.json", {"metrics": spec})
    event = stack.upload("idf-bad/a.jsonl", b"\n" + lines(*varied(100), {"id": 1}))
    assert stack.run_machine(splitter, event) == "SUCCEEDED"
    error = stack.report("idf-bad/a.jsonl")["error"]
    assert error["row"] == 101 and "line 102" in error["message"]
