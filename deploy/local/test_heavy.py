"""Checks that take many minutes and 8 GB of memory: deploy/local-test --heavy DATA.

DATA holds WMT's mt/en-de/{Online-W,ref.A,ref.B}.txt and SummEval as summ/summeval.jsonl.
"""

import itertools
import json
import subprocess
from pathlib import Path

import pytest
from function import ROOT, Function
from rows import Json, assay, figures, lines, near, scores
from stack import INPUT, OUTPUT, Stack

TEXT_METRICS = "bleu,chrf,ter,wer,cer,exact_match,token_f1,meteor,rouge,rougeS,rougeSU,rougeW"


@pytest.fixture
def data(pytestconfig: pytest.Config) -> Path:
    return pytestconfig.getoption("heavy")


@pytest.fixture
def wmt(data: Path) -> list[Json]:
    columns = [
        (data / f"mt/en-de/{name}.txt").read_text().removesuffix("\n").split("\n")
        for name in ("Online-W", "ref.A", "ref.B")
    ]
    return [
        {"prediction": prediction, "references": references, "part": number % 7}
        for number, (prediction, *references) in enumerate(zip(*columns, strict=True))
    ]


def assert_as_on_the_jvm(stack: Stack, function: Function, folder: Path, body: bytes, specs: str) -> None:
    (folder / "a.jsonl").write_bytes(body)
    flags = ["-m", specs, "--ci", "--rows", "rows.jsonl"]
    expected = assay("score", "a.jsonl", *flags, folder=folder)
    stack.upload(f"{folder.name}/a.jsonl", body)
    place = f"s3://{INPUT}/{folder.name}/a.jsonl"
    report = function.invoke({"input": place, "metrics": specs, "ci": True}, 3600)
    assert scores(report) == expected
    same = stack.read(report["files"]["rows"]) == (folder / "rows.jsonl").read_bytes()
    assert same, "the rows differ"


@pytest.mark.parametrize("kind", ["wmt", "summaries"])
def test_real_data(
    stack: Stack,
    function: Function,
    tmp_path: Path,
    data: Path,
    wmt: list[Json],
    kind: str,
) -> None:
    summaries = data / "summ/summeval.jsonl"
    body = lines(*wmt) if kind == "wmt" else summaries.read_bytes()
    assert_as_on_the_jvm(stack, function, tmp_path, body, TEXT_METRICS)


def test_a_million_rows(stack: Stack, function: Function, tmp_path: Path, wmt: list[Json]) -> None:
    body = lines(*itertools.islice(itertools.cycle(wmt), 1_000_000))
    assert_as_on_the_jvm(stack, function, tmp_path, body, "bleu,rouge")


def test_a_real_model(stack: Stack, model_package: Path, tmp_path: Path, wmt: list[Json]) -> None:
    model = "distilbert-base-uncased"
    pull = [ROOT / "assay", "models", "pull", model]
    snapshot = Path(subprocess.check_output(pull, text=True).strip())
    function = stack.function(
        "real-model",
        model_package,
        ASSAY_MODELS=model,
        HF_HUB_CACHE=str(snapshot.parents[2]),
        HF_HUB_OFFLINE="1",
    )
    spec = f"bertscore:model={model},idf=true"
    (tmp_path / "a.jsonl").write_bytes(lines(*wmt[:100]))
    expected = assay("score", tmp_path / "a.jsonl", "-m", spec)
    report = function.invoke({"metrics": spec, "rows": wmt[:100]})
    function.kill()
    assert figures(scores(report)) == near(expected, abs=1e-5)


def test_a_gigabyte_in_one_call_and_in_ranges(stack: Stack, package: Path, wmt: list[Json]) -> None:
    copies = (1 << 30) // len(lines(*wmt)) + 1
    request = {"metrics": "bleu,rouge", "by": "part", "ci": True}
    stack.upload("huge/assay.json", request)
    event = stack.upload("huge/a.jsonl", lines(*wmt) * copies)

    alone = stack.function("alone", package, HEAP="256m", ASSAY_STATE_MACHINE="")
    places = {"input": f"s3://{INPUT}/huge/a.jsonl", "output": f"s3://{OUTPUT}/alone/"}
    whole = alone.invoke(places, 3600)
    assert scores(whole)["rows"] == copies * len(wmt)
    print(f"{whole['rows']} rows, {alone.peak_mebibytes():.0f} MiB resident")
    alone.kill()

    splitter = stack.function("ranges", package, HEAP="256m")
    assert stack.run_machine(splitter, event) == "SUCCEEDED"
    split = stack.report("huge/a.jsonl")
    assert json.dumps(scores(split)) == json.dumps(scores(whole))
    for kind in "rows", "html":
        same = stack.read(split["files"][kind]) == stack.read(whole["files"][kind])
        assert same, f"the {kind} differ"
