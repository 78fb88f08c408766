"""Every metric, format and plugin gives what the command line gives on the JVM."""

import csv
import gzip
import io
import json
import os
import re
import shutil
from collections.abc import Callable
from pathlib import Path

import openpyxl
import pyarrow
import pytest
from function import ROOT, Function, FunctionError
from gateway import Fault
from rows import (
    PACKAGED,
    PERFECT,
    THREE_QUARTERS,
    TINY_BERT,
    TINY_GPT2,
    assay,
    figures,
    lines,
    near,
    packaged_cases,
    parquet,
    scores,
    varied,
)
from stack import INPUT, Stack

PIECES = ROOT / "metrics/spm/src/test/resources/unigram.model"
DICTIONARIES = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "assay/dictionaries"

# Columns that only assay.json can name.
TABLE = [{"said": row["prediction"], "wanted": row["reference"]} for row in (THREE_QUARTERS, PERFECT)]


def delimited(delimiter: str, encoding: str = "utf-8") -> bytes:
    text = io.StringIO()
    writer = csv.DictWriter(text, list(TABLE[0]), delimiter=delimiter)
    writer.writeheader()
    writer.writerows(TABLE)
    return text.getvalue().encode(encoding)


def xlsx() -> bytes:
    book, out = openpyxl.Workbook(), io.BytesIO()
    for cells in [TABLE[0].keys(), *(row.values() for row in TABLE)]:
        book.active.append(list(cells))
    book.save(out)
    return out.getvalue()


FORMATS: dict[str, Callable[[], bytes]] = {
    "a.jsonl": lambda: lines(*TABLE),
    "a.jsonl.gz": lambda: gzip.compress(lines(*TABLE)),
    "a.jsonl.zst": lambda: pyarrow.compress(lines(*TABLE), "zstd", asbytes=True),
    "a.json": lambda: json.dumps(TABLE, indent=2).encode(),
    "a.csv": lambda: delimited(","),
    "a.csv.gz": lambda: gzip.compress(delimited(",")),
    "a.tsv": lambda: delimited("\t"),
    "utf-16.tsv": lambda: delimited("\t", "utf-16"),
    "unmarked-utf-16.csv": lambda: delimited(",", "utf-16-le"),
    "a.xlsx": xlsx,
    "snappy.parquet": lambda: parquet(TABLE, compression="snappy"),
    "zstd.parquet": lambda: parquet(TABLE, compression="zstd"),
    "gzip.parquet": lambda: parquet(TABLE, compression="gzip"),
    "lz4.parquet": lambda: parquet(TABLE, compression="lz4"),
}


@pytest.mark.parametrize("name", FORMATS)
def test_formats(stack: Stack, function: Function, name: str) -> None:
    columns = {"prediction": "said", "references": "wanted"}
    stack.upload("formats/assay.json", {"metrics": "rouge1", "columns": columns})
    function.invoke(stack.upload(f"formats/{name}", FORMATS[name]()))
    report = scores(stack.report(f"formats/{name}"))
    assert (report["rows"], report["metrics"]["rouge1"]["score"]) == (2, 0.875)
    assert function.spools() == []


def test_an_inspect_log(stack: Stack, function: Function) -> None:
    log = ROOT / "runtime/tests/src/test/resources/saved/inspect.eval"
    stack.upload("inspect/assay.json", {"metrics": "value:field=scores.includes.value,samples=pass^2,as=both"})
    function.invoke(stack.upload("inspect/a.eval", log.read_bytes()))
    report = scores(stack.report("inspect/a.eval"))
    assert (report["rows"], report["metrics"]["both"]["score"]) == (6, pytest.approx(1 / 3))


@pytest.mark.parametrize(
    "settings, member, system, gold",
    [
        ({"metrics": "wer", "encoding": "windows-1252"}, "references", b"caf\xe9 \x80\n", b"caf\xe9 $\n"),
        ({"metrics": "mrr"}, "qrels", b"q Q0 a 1 0.9 run\nq Q0 b 2 0.8 run\n", b"q 0 b 1\n"),
    ],
)
def test_plain_text_and_trec(
    stack: Stack, function: Function, settings: dict[str, str], member: str, system: bytes, gold: bytes
) -> None:
    stack.upload(f"{member}/gold.txt", gold)
    stack.upload(f"{member}/assay.json", settings | {member: f"s3://{INPUT}/{member}/gold.txt"})
    function.invoke(stack.upload(f"{member}/a.txt", system))
    assert scores(stack.report(f"{member}/a.txt"))["metrics"][settings["metrics"]]["score"] == 0.5


@pytest.mark.parametrize("name", ["a.csv", "a.json", "a.xlsx", "a.csv.gz"])
def test_a_fault_of_s3_is_not_blamed_on_the_file(stack: Stack, function: Function, name: str) -> None:
    body = {
        "a.csv": b"prediction,reference\n" + b'"a, b","a, c"\n' * 30_000,
        "a.json": json.dumps([PERFECT] * 9000).encode(),
    }.get(name) or FORMATS[name]()
    event = stack.upload(f"blameless/{name}", body)
    half = len(body) // 2
    stack.gateway.inject(Fault(f"GET .*blameless/{name}[?].* bytes=0-", spare=1, cut_after=half))
    stack.gateway.inject(Fault(f"bytes={half}-", 1000, status=403))
    with pytest.raises(FunctionError, match="403"):
        function.invoke(event)
    assert not stack.has_report(f"blameless/{name}")


def test_a_killed_call_s_copy_of_a_workbook_is_removed(stack: Stack, function: Function) -> None:
    columns = {"prediction": "said", "references": "wanted"}
    stack.upload("spooled/assay.json", {"columns": columns})
    event = stack.upload("spooled/a.xlsx", xlsx())
    stack.gateway.inject(Fault("GET .*spooled/a.xlsx", spare=2, before=function.kill))
    with pytest.raises(FunctionError):
        function.invoke(event)
    assert len(function.spools()) == 1
    function.invoke(event)
    assert function.spools() == []


def test_an_upload_to_the_last_bit(stack: Stack, function: Function, tmp_path: Path) -> None:
    specs = "bleu,chrf,wer,rougeL,perplexity,ndcg"
    (tmp_path / "a.jsonl").write_bytes(lines(*varied(400)))
    flags = ["-m", specs, "--by", "topic", "--ci", "--rows", "rows.jsonl"]
    expected = assay("score", "a.jsonl", *flags, folder=tmp_path)
    request = {"metrics": specs, "by": "topic", "ci": True}
    stack.upload("every/assay.json", request)
    function.invoke(stack.upload("every/a.jsonl", lines(*varied(400))))
    report = stack.report("every/a.jsonl")
    assert scores(report) == expected
    assert stack.read(report["files"]["rows"]) == (tmp_path / "rows.jsonl").read_bytes()
    assert function.invoke(request | {"rows": varied(400)}) == expected


def test_synonyms_and_extracted_numbers(function: Function) -> None:
    synonyms = function.invoke({"metrics": "meteor", "rows": [{"prediction": "car", "reference": "auto"}]})
    # One match in one chunk, which costs half.
    assert synonyms["metrics"]["meteor"]["score"] == 0.5
    rows = [{"prediction": f"So x = {number}.", "reference": "3/4"} for number in ("0.75", "0.7")]
    numbers = function.invoke({"metrics": "numeric_match", "extract": ["regex:= (.+)", "last-number"], "rows": rows})
    assert numbers["metrics"]["numeric_match"]["score"] == 0.5


@pytest.fixture(scope="module")
def with_tokenisers(running_stack: Stack, package: Path) -> Function:
    return running_stack.function("tokenisers", package, ASSAY_MODELS=str(PIECES), ASSAY_DICTIONARIES=str(DICTIONARIES))


@pytest.mark.parametrize("file, specs", packaged_cases("cases.txt"))
def test_every_metric_and_tokeniser(with_tokenisers: Function, file: str, specs: str) -> None:
    if "mecab" in specs and not DICTIONARIES.is_dir() and "CI" not in os.environ:
        pytest.skip("this test needs the dictionaries: see docs/metrics/tokenizers.md")
    report = with_tokenisers.invoke({"metrics": specs, "rows": json.loads((PACKAGED / file).read_bytes())})
    assert scores(report) == assay("score", PACKAGED / file, "-m", specs)


@pytest.mark.parametrize("file, specs", packaged_cases("models.txt"))
def test_every_model_metric(stack: Stack, model_package: Path, file: str, specs: str) -> None:
    models = ",".join(re.findall("model=([^,]+)", specs))
    function = stack.function(specs.split(":")[0], model_package, ASSAY_MODELS=models, HF_HUB_OFFLINE="1")
    report = function.invoke({"metrics": specs, "rows": json.loads((PACKAGED / file).read_bytes())})
    function.kill()
    assert figures(scores(report)) == near(assay("score", PACKAGED / file, "-m", specs), rel=1e-5)


@pytest.mark.parametrize("metric, tiny", [("bertscore:layer=2,", TINY_BERT.parent), ("perplexity:", TINY_GPT2.parent)])
def test_every_model_family(stack: Stack, model_package: Path, tmp_path: Path, metric: str, tiny: Path) -> None:
    models = sorted(tiny.iterdir())
    specs = ",".join(f"{metric}model={model},as=model{number}" for number, model in enumerate(models))
    (tmp_path / "a.jsonl").write_bytes(lines(*varied(3)))
    function = stack.function(metric[:4], model_package, ASSAY_MODELS=",".join(map(str, models)), HF_HUB_OFFLINE="1")
    report = function.invoke({"metrics": specs, "rows": varied(3)})
    function.kill()
    assert figures(scores(report)) == near(assay("score", tmp_path / "a.jsonl", "-m", specs), rel=1e-5)


@pytest.mark.parametrize(
    "spec",
    [
        "bertscore",
        "bertscore:model=roberta-base",
        f"bertscore:model={TINY_BERT}/../roberta,layer=1",
        "perplexity:model=/tmp",
    ],
)
def test_a_model_that_is_not_allowed(model_function: Function, spec: str) -> None:
    error = model_function.invoke({"metrics": spec, "rows": [PERFECT]})["error"]
    assert error["code"] == "bad-request" and "ASSAY_MODELS" in error["message"]


def test_a_plugin(stack: Stack, package: Path, tmp_path: Path) -> None:
    """In a layer on the JVM, and linked into a native executable."""
    example = ROOT / "examples/plugin"
    function = stack.function("plugin", package, ASSAY_METRICS="keyword_coverage")
    if not function.native:
        layer = tmp_path / "opt/assay/plugins"
        layer.mkdir(parents=True)
        shutil.copy(example / "target/keyword-coverage-1.0.0.jar", layer)
        function.environment["ASSAY_PLUGINS"] = str(layer)
    function.invoke(stack.upload("own.jsonl", (example / "answers.jsonl").read_bytes()))
    function.kill()
    # The rows have 2 of 2, 1 of 2, 2 of 4 and 0 of 1 keywords.
    metrics = scores(stack.report("own.jsonl"))["metrics"]
    assert metrics["keyword_coverage"]["score"] == 0.5
