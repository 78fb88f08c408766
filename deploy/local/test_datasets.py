"""Folders and Parquet's row groups, through the real state machine, against the command line."""

import gzip
import json
from pathlib import Path

import pytest
from function import Function
from gateway import Fault
from rows import PERFECT, THREE_QUARTERS, assay, lines, parquet, scores, varied
from stack import FAN_OUT_BYTES, INPUT, OUTPUT, WORK, Json, Stack

REQUEST = {"metrics": "bleu,rougeL", "by": "topic", "ci": True}


def put(stack: Stack, disk: Path, folder: str, files: dict[str, bytes]) -> Json:
    """Writes a data set to S3 and to the disk, and returns the event of its _SUCCESS."""
    stack.upload(f"{folder}/assay.json", REQUEST | {"dataset": True})
    for name, body in (files | {"_SUCCESS": b""}).items():
        (disk / folder / name).parent.mkdir(parents=True, exist_ok=True)
        (disk / folder / name).write_bytes(body)
        event = stack.upload(f"{folder}/{name}", body)
    return event


def assert_as_the_command_line(stack: Stack, disk: Path, key: str) -> Json:
    expected = assay("score", key, "-m", "bleu,rougeL", "--by", "topic", "--ci", "--rows", "rows.jsonl", folder=disk)
    report = stack.report(key)
    assert scores(report) == expected
    assert stack.read(report["files"]["rows"]) == (disk / "rows.jsonl").read_bytes()
    return report


def ranges(stack: Stack) -> list[str]:
    """Returns the kind of each range of the last run."""
    (plan,) = [each.split()[1] for each in stack.gateway.requests if each.startswith("PUT") and "plan.json" in each]
    return [each["kind"] for each in json.loads(stack.read(plan.removeprefix(f"/{WORK}/"), WORK))["ranges"]]


def test_1200_small_files(stack: Stack, pipeline: Function, tmp_path: Path) -> None:
    files = {f"part-{number}.jsonl": lines(row) for number, row in enumerate(varied(1200))}
    event = put(stack, tmp_path, "many", files)
    assert stack.run_machine(pipeline, event) == "SUCCEEDED"
    report = assert_as_the_command_line(stack, tmp_path, "many")
    assert (report["rows"], report["source"]["files"]) == (1200, 1200)
    assert len(ranges(stack)) > 1
    assert any("key-marker" in each for each in stack.gateway.requests), "the listing had a second page"
    pinned = json.loads(stack.read(report["files"]["inputs"]))["files"]
    assert [each["key"] for each in pinned if each["version"]] == [f"many/{name}" for name in files]
    pipeline.invoke(event)
    assert [each["input"] for each in stack.published()] == [f"s3://{INPUT}/many/"]


def test_parquet_parts_and_their_row_groups(stack: Stack, pipeline: Function, tmp_path: Path) -> None:
    rows = varied(1700)
    files = {
        "day=1/part-0.parquet": parquet(rows[:50]),
        "day=1/part-1.parquet": parquet([]),
        "day=1/.part-0.parquet.crc": b"\0",
        "day=2/part-0.parquet": parquet(rows[50:1600], row_group_size=200, compression="none"),
        "day=2/part-1.parquet": parquet(rows[1600:], compression="zstd"),
        "_temporary/0/part-9.parquet": b"PAR1",
    }
    assert len(files["day=2/part-0.parquet"]) > FAN_OUT_BYTES
    assert stack.run_machine(pipeline, put(stack, tmp_path, "parts", files)) == "SUCCEEDED"
    assert ranges(stack).count("PART") > 1
    assert assert_as_the_command_line(stack, tmp_path, "parts")["rows"] == 1700
    assert pipeline.spools() == []


def test_files_of_several_formats(stack: Stack, pipeline: Function, function: Function, tmp_path: Path) -> None:
    rows = varied(1100)
    files = {
        "a-b.json": json.dumps(rows[:20]).encode(),
        "a/z.jsonl.gz": gzip.compress(lines(*rows[20:40])),
        "b.jsonl": lines(*rows[40:]),
        "c.csv": b"id,topic,prediction,reference\nx,news,a ferry left,the ferry left\n",
    }
    assert stack.run_machine(pipeline, put(stack, tmp_path, "mixed", files)) == "SUCCEEDED"
    assert set(ranges(stack)) == {"FILES", "PART"}
    split = assert_as_the_command_line(stack, tmp_path, "mixed")
    whole = function.invoke({"input": f"s3://{INPUT}/mixed", "output": f"s3://{OUTPUT}/mixed-in-one-call"})
    assert scores(whole) == scores(split)
    assert stack.read(whole["files"]["html"]) == stack.read(split["files"]["html"])


def test_an_error_in_a_late_row_group_names_its_row(stack: Stack, pipeline: Function) -> None:
    rows = varied(1600)
    rows[1500]["references"] = None
    stack.upload("groups/assay.json", {"metrics": "bleu"})
    event = stack.upload("groups/a.parquet", parquet(rows, row_group_size=400, compression="none"))
    assert stack.run_machine(pipeline, event) == "SUCCEEDED"
    error = stack.report("groups/a.parquet")["error"]
    assert error["row"] == 1501 and "groups/a.parquet, row 1501" in error["message"]


def test_a_small_data_set_waits_for_its_marker(stack: Stack, pipeline: Function) -> None:
    stack.upload("small/assay.json", {"metrics": "rouge1", "dataset": True})
    for name, row in ("a", THREE_QUARTERS), ("b", PERFECT):
        pipeline.invoke(stack.upload(f"small/run-1/{name}.jsonl", lines(row)))
    assert stack.keys("small/") == []
    pipeline.invoke(stack.upload("small/run-1/_SUCCESS", b""))
    assert stack.report("small/run-1")["metrics"]["rouge1"]["score"] == 0.875

    stack.upload("small/run-1/c.jsonl", lines(PERFECT) + b"{\n")
    pipeline.invoke(stack.upload("small/run-1/_SUCCESS", b""))
    assert "small/run-1/c.jsonl, line 2" in stack.report("small/run-1")["error"]["message"]
    pipeline.invoke(stack.upload("small/run-2/_SUCCESS", b""))
    assert "no file in the folder" in stack.report("small/run-2")["error"]["message"]


def test_a_folder_that_is_being_written_again_gets_no_report(stack: Stack, pipeline: Function, tmp_path: Path) -> None:
    event = put(stack, tmp_path, "rewritten", {"a.jsonl": lines(*varied(2))})
    unmark = Fault("versions", before=lambda: stack.s3.delete_object(Bucket=INPUT, Key="rewritten/_SUCCESS"))
    stack.gateway.inject(unmark)
    pipeline.invoke(event)
    assert stack.keys("rewritten/") == []


@pytest.mark.parametrize(
    "name", ["_SUCCESS", "._SUCCESS.crc", "_committed_17", ".keep", "x_$folder$", "_temporary/0/a.jsonl"]
)
def test_a_marker_gets_no_report(stack: Stack, pipeline: Function, name: str) -> None:
    pipeline.invoke(stack.upload(f"marked/{name}", b""))
    assert stack.keys("marked/") == []
