"""From an upload to a decision: gold answers, a baseline, gates, the event and the history."""

import json
import math
from pathlib import Path

import duckdb
import pytest
from function import Function, FunctionError
from gateway import Fault
from rows import PERFECT, THREE_QUARTERS, assay, lines, scores, varied
from stack import HISTORY, INPUT, OUTPUT, TEAM, WORK, Json, Stack
from template import Template

GOLD = b"id,reference\nq2,e f g h\nq1,a b c d\n"
# Against GOLD, ROUGE-1 is 1 and 0.5.
ANSWERS = lines({"id": "q1", "prediction": "a b c d"}, {"id": "q2", "prediction": "e f zebra7 y"})
TICK = {"source": "aws.events", "detail-type": "Scheduled Event", "detail": {}}


def version(event: Json) -> str:
    return event["Records"][0]["s3"]["object"]["versionId"]


def history(stack: Stack, key: str) -> list[Json]:
    found = [json.loads(line) for name in stack.keys("", HISTORY) for line in stack.read(name, HISTORY).splitlines()]
    return [line for line in found if line["input"] == f"s3://{INPUT}/{key}"]


@pytest.mark.parametrize("least, status", [(0.75, "passed"), (0.8, "failed")])
def test_gold_answers_and_a_gate(stack: Stack, pipeline: Function, least: float, status: str) -> None:
    folder = f"gate-{status}"
    request = {"metrics": "rouge1", "references": f"s3://{INPUT}/{folder}/gold.csv", "fail_under": {"rouge1": least}}
    rules = stack.upload(f"{folder}/assay.json", request)
    gold = stack.upload(f"{folder}/gold.csv", GOLD)
    answers = stack.upload(f"{folder}/a.jsonl", ANSWERS)
    for event in rules, gold, answers:
        pipeline.invoke(event)

    assert not stack.has_report(f"{folder}/gold.csv")
    source = stack.report(f"{folder}/a.jsonl")["source"]
    pinned = [source["request"], *source["references"], source]
    assert [each["version"] for each in pinned] == [version(rules), version(gold), version(answers)]
    (event,) = stack.published()
    assert (event["status"], event["scores"], event["rows"]) == (status, {"rouge1": 0.75}, 2)
    assert event["report"] == f"s3://{OUTPUT}/{folder}/a.jsonl/report.json"
    assert [(each["gate"], each["passed"]) for each in event["gates"]] == [("fail_under", status == "passed")]
    assert stack.not_passed() == ([event] if status == "failed" else [])


def test_a_baseline(stack: Stack, pipeline: Function, tmp_path: Path) -> None:
    old = varied(40)
    new = [row | {"prediction": "nothing alike"} for row in old[:20]] + old[20:]
    for name, rows in ("old.jsonl", old), ("new.jsonl", new):
        (tmp_path / name).write_bytes(lines(*rows))
    baseline = stack.upload("old.jsonl", lines(*old))
    request = {"metrics": "rouge1", "baseline": f"s3://{INPUT}/old.jsonl", "max_drop": {"rouge1": 0.01}}
    stack.upload("versus/assay.json", request)
    pipeline.invoke(stack.upload("versus/new.jsonl", lines(*new)))

    report = stack.report("versus/new.jsonl")
    expected = assay("compare", "old.jsonl", "new.jsonl", "-m", "rouge1", folder=tmp_path)
    assert [each["metrics"] for each in report["systems"]] == [each["metrics"] for each in expected["systems"]]
    assert report["source"]["baseline"]["version"] == version(baseline)
    result = expected["systems"][1]["metrics"]["rouge1"]
    (event,) = stack.not_passed()
    assert (event["status"], event["scores"]) == ("failed", {"rouge1": result["score"]})
    (line,) = history(stack, "versus/new.jsonl")
    assert (line["delta"], line["ci_low"]) == (result["delta"], result["ci95"][0])


def test_gold_answers_that_change_meanwhile_are_not_read(stack: Stack, pipeline: Function) -> None:
    stack.upload("pinned/gold.csv", GOLD)
    stack.upload("pinned/assay.json", {"metrics": "rouge1", "references": f"s3://{INPUT}/pinned/gold.csv"})
    stack.gateway.inject(Fault("GET .*gold.csv", before=lambda: stack.upload("pinned/gold.csv", GOLD.upper())))
    pipeline.invoke(stack.upload("pinned/a.jsonl", ANSWERS))
    assert stack.report("pinned/a.jsonl")["metrics"]["rouge1"]["score"] == 0.75


def test_an_error_passes_no_gate_and_an_event_holds_no_text(stack: Stack, pipeline: Function) -> None:
    gated = {"metrics": "rouge1", "by": "prediction", "gate_groups": True, "fail_under": {"rouge1": 0.5}}
    stack.upload("wordless/assay.json", gated)
    pipeline.invoke(stack.upload("wordless/bad.jsonl", b'{"prediction": zebra7}\n'))
    pipeline.invoke(stack.upload("wordless/a.jsonl", lines(PERFECT, PERFECT, PERFECT | {"prediction": "zebra7"})))
    events = stack.not_passed()
    assert [(each["status"], each.get("failed_gates")) for each in events] == [("error", None), ("failed", 1)]
    assert "zebra7" not in json.dumps([events, history(stack, "wordless/a.jsonl")])
    assert history(stack, "wordless/bad.jsonl") == []


@pytest.mark.parametrize(
    "member, hint",
    [
        ({"references": f"s3://{INPUT}/absent.csv"}, f"there is no s3://{INPUT}/absent.csv"),
        ({"references": "gold.csv"}, f"there is no s3://{INPUT}/misnamed/gold.csv"),
        ({"references": "/gold.csv"}, "s3://bucket/key"),
        ({"baseline": f"s3://{TEAM}/payroll/a.jsonl"}, "may not read"),
        ({"fail_on_regression": True}, "baseline"),
        ({"dataset": "yes"}, "true or false"),
    ],
)
def test_a_bad_member(stack: Stack, pipeline: Function, member: Json, hint: str) -> None:
    stack.upload("misnamed/assay.json", member)
    pipeline.invoke(stack.upload("misnamed/a.jsonl", lines(PERFECT)))
    assert hint in stack.report("misnamed/a.jsonl")["error"]["message"]
    assert bool(stack.take_denials()) == (hint == "may not read")


def test_duckdb_reads_the_history_and_a_duplicate_adds_nothing(
    stack: Stack, pipeline: Function, tmp_path: Path
) -> None:
    stack.upload("nightly/assay.json", {"metrics": "rouge1,exact_match"})
    for row in THREE_QUARTERS, PERFECT:
        event = stack.upload("nightly/a.jsonl", lines(row))
        pipeline.invoke(event)
        pipeline.invoke(event)
    assert len(stack.published()) == 2
    for key in stack.keys("", HISTORY):
        (tmp_path / key).parent.mkdir(exist_ok=True)
        (tmp_path / key).write_bytes(stack.read(key, HISTORY))

    with duckdb.connect(config={"autoinstall_known_extensions": False}) as database:
        table = database.sql(f"FROM read_json('{tmp_path}/*/*.jsonl', hive_partitioning = true)")
        nightly = table.filter(f"input = 's3://{INPUT}/nightly/a.jsonl'")
        found = nightly.select("metric, score").order("metric, score").fetchall()
        assert found == [("exact_match", 0), ("exact_match", 1), ("rouge1", 0.75), ("rouge1", 1)]
        assert nightly.select("month = strftime(uploaded_at::TIMESTAMP, '%Y-%m')").fetchall() == [(True,)] * 4
        glue = Template().get("History", "TableInput")
        assert table.columns == [each["Name"] for each in glue["StorageDescriptor"]["Columns"] + glue["PartitionKeys"]]
    assert glue["Parameters"]["storage.location.template"] == f"s3://{HISTORY}/month=${{month}}/"


def test_an_infinite_score_leaves_the_history_readable(stack: Stack, pipeline: Function) -> None:
    stack.upload("endless/assay.json", {"metrics": "perplexity"})
    pipeline.invoke(stack.upload("endless/a.jsonl", lines({"logprobs": [-5000]})))
    (line,) = history(stack, "endless/a.jsonl")
    assert line["score"] is None or math.isfinite(line["score"])


def test_a_function_killed_between_report_and_event_loses_nothing(stack: Stack, pipeline: Function) -> None:
    event = stack.upload("orphan.jsonl", lines(THREE_QUARTERS))
    stack.gateway.inject(Fault(f"PUT /{HISTORY}/", status=503, before=pipeline.kill))
    with pytest.raises(FunctionError, match="Runtime.ExitError"):
        pipeline.invoke(event)
    assert stack.has_report("orphan.jsonl") and stack.published() == []
    pipeline.invoke(event)
    assert [each["scores"]["rouge1"] for each in stack.published()] == [0.75]
    assert [line["metric"] for line in history(stack, "orphan.jsonl")] == list(stack.report("orphan.jsonl")["metrics"])
    assert stack.keys("outbox/", WORK) == []


@pytest.mark.parametrize("rescuer", ["retry", "sweep", "successor"])
def test_an_event_that_was_not_taken_is_sent_later(stack: Stack, pipeline: Function, rescuer: str) -> None:
    key = f"owed-{rescuer}.jsonl"
    event = stack.upload(key, lines(THREE_QUARTERS))
    refusal = b'{"FailedEntryCount": 1, "Entries": [{"ErrorCode": "ThrottlingException"}]}'
    stack.gateway.inject(Fault("PutEvents", status=200, body=refusal))
    with pytest.raises(FunctionError, match="ThrottlingException"):
        pipeline.invoke(event)
    pipeline.invoke(
        stack.upload(key, lines(PERFECT)) if rescuer == "successor" else TICK if rescuer == "sweep" else event
    )
    pipeline.invoke(TICK)
    expected = [0.75, 1] if rescuer == "successor" else [0.75]
    assert [each["scores"]["rouge1"] for each in stack.published()] == expected
    assert sorted(line["score"] for line in history(stack, key) if line["metric"] == "rouge1") == expected


def test_a_folder_of_the_team_s_own_bucket(stack: Stack, pipeline: Function) -> None:
    queue = stack.route("team", stack.template.get("ExistingUploads", "EventPattern"))
    stack.s3.put_bucket_notification_configuration(
        Bucket=TEAM, NotificationConfiguration={"EventBridgeConfiguration": {}}
    )
    for key in "payroll/a.jsonl", "evals/week 1/a+b.jsonl":
        stack.upload(key, lines(THREE_QUARTERS), TEAM)
    (event,) = stack.drain(queue)
    pipeline.invoke(event)
    assert [each["input"] for each in stack.published()] == [f"s3://{TEAM}/evals/week 1/a+b.jsonl"]


@pytest.mark.parametrize("ranked", [False, True])
def test_a_direct_request_with_systems(stack: Stack, pipeline: Function, tmp_path: Path, ranked: bool) -> None:
    other = [{"id": "q2", "prediction": "e x y z"}, {"id": "q1", "prediction": "a b y z"}]
    for name, body in ("a.jsonl", ANSWERS), ("b.jsonl", lines(*other)), ("gold.csv", GOLD):
        (tmp_path / name).write_bytes(body)
        stack.upload(f"systems/{name}", body)
    systems = [{"name": name, "input": f"s3://{INPUT}/systems/{name}.jsonl"} for name in "ba"]
    request = {"systems": systems, "references": f"s3://{INPUT}/systems/gold.csv", "metrics": "rouge1", "rank": ranked}
    arguments = ["b=b.jsonl", "a=a.jsonl", "--references", "gold.csv", "-m", "rouge1"]
    assert scores(pipeline.invoke(request)) == assay("rank" if ranked else "compare", *arguments, folder=tmp_path)


def test_a_direct_request_s_failed_gate_is_a_result(pipeline: Function) -> None:
    systems = [{"name": "old", "rows": [PERFECT]}, {"name": "new", "rows": [PERFECT | {"prediction": "a dog"}]}]
    answer = pipeline.invoke({"systems": systems, "metrics": "exact_match", "max_drop": {"exact_match": 0.5}})
    assert [(each["system"], each["passed"]) for each in answer["gates"]] == [("new", False)]
