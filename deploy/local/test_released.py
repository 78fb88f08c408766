"""Release 0.2.0 wrote the files in released/0.2.0, through make_released.py."""

import itertools
import json
from pathlib import Path

import pytest
from function import Function
from stack import OUTPUT, UNVERSIONED, WORK, Json, Stack
from template import Template

RELEASED = Path(__file__).with_name("released") / "0.2.0"
INPUTS = ["rows.jsonl", "rows.parquet"]
RUNS = itertools.count(1)


def resume(stack: Stack, function: Function, name: str, *steps: str, ranges: slice = slice(None)) -> Json:
    """Puts back what the release's run left in the work bucket, does some of its steps again, and merges."""
    run, work = f"{next(RUNS):024x}", RELEASED / name / "work"
    stack.upload(f"released/{name}", (RELEASED / name / "input").read_bytes(), UNVERSIONED)
    stack.s3.delete_object(Bucket=OUTPUT, Key=f"released/{name}/report.json")
    for file in work.rglob("*.json*"):
        stack.upload(f"{run}/{file.relative_to(work).as_posix()}", file.read_bytes(), WORK)
    count = len(json.loads((work / "plan.json").read_bytes())["ranges"])
    for step in steps:
        for index in [0] if step == "prepare" else range(count)[ranges]:
            function.invoke({"step": step, "run": run, "range": index})
    function.invoke({"step": "merge", "run": run})
    return stack.report(f"released/{name}")


def figures(report: Json) -> list[object]:
    parts = [report, *report["groups"].values()]
    return [(key, part["rows"], each["score"], each["ci95"]) for part in parts for key, each in part["metrics"].items()]


def released(name: str) -> Json:
    return json.loads((RELEASED / name / "report.json").read_bytes())


@pytest.mark.parametrize("name", INPUTS)
def test_its_tallies_give_its_report(stack: Stack, function: Function, name: str) -> None:
    assert figures(resume(stack, function, name)) == figures(released(name))


@pytest.mark.parametrize("name", INPUTS)
@pytest.mark.parametrize("steps", [["tally"], ["prepare", "tally"], ["survey", "prepare", "tally"]], ids=" ".join)
def test_its_plan_and_shards_cover_each_row_once(stack: Stack, function: Function, name: str, steps: list[str]) -> None:
    report = resume(stack, function, name, *steps)
    rows = [json.loads(line) for line in stack.read(report["files"]["rows"]).splitlines()]
    assert [(row["row"], row["id"]) for row in rows] == [(i + 1, i) for i in range(60)]


def test_its_tallies_are_never_mixed_with_those_of_other_defaults(stack: Stack, function: Function) -> None:
    report = resume(stack, function, "rows.jsonl", "tally", ranges=slice(1))
    assert report["error"]["code"] == "bad-request"


def test_the_history_table_has_the_columns_of_its_lines() -> None:
    (file,) = RELEASED.glob("history/month=*/*.jsonl")
    columns = {each["Name"] for each in Template().get("History", "TableInput")["StorageDescriptor"]["Columns"]}
    assert columns >= json.loads(file.read_bytes().splitlines()[0]).keys()
