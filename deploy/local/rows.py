"""Rows for the tests, and what the command line makes of them."""

import io
import json
import random
import subprocess
from pathlib import Path

import pyarrow.parquet
import pytest
from function import ROOT
from template import Json

# Three of four words match on each side, so ROUGE-1 is 0.75.
THREE_QUARTERS = {"prediction": "고양이 sat on mats", "reference": "고양이 sat on rugs"}
PERFECT = {"prediction": "a dog ran home", "reference": "a dog ran home"}
WORDS = ["the", "a", "ferry", "left", "running", "café", "배가", "떠났다", "🙂"]
PACKAGED = ROOT / "runtime/tests/src/test/resources/packaged"
TINY_BERT = ROOT / "metrics/bertscore/src/test/resources/tiny/bert"
TINY_GPT2 = ROOT / "metrics/models/src/test/resources/tiny/gpt2"


def lines(*rows: Json) -> bytes:
    return "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in rows).encode()


def parquet(rows: list[Json], **options: object) -> bytes:
    out = io.BytesIO()
    pyarrow.parquet.write_table(pyarrow.Table.from_pylist(rows), out, **options)
    return out.getvalue()


def varied(count: int) -> list[Json]:
    """Seeded rows with every field that a metric reads, and a few blank predictions."""
    dice = random.Random(count)

    def text() -> str:
        return " ".join(dice.choices(WORDS, k=dice.randint(3, 14))) + "."

    return [
        {
            "id": f"r{number}",
            "topic": dice.choice(["news", "여행", "<b>"]),
            "prediction": "" if number % 97 == 50 else text(),
            "references": [text(), text()],
            "logprobs": [-round(dice.random(), 3) for _ in range(3)],
            "ranking": dice.sample("abcdef", 4),
            "relevant": dice.sample("abcdef", 2),
        }
        for number in range(count)
    ]


def assay(*arguments: object, folder: Path = ROOT) -> Json:
    command = [ROOT / "assay", *map(str, arguments), "--format", "json"]
    done = subprocess.run(command, cwd=folder, capture_output=True, check=False)
    assert done.returncode == 0, done.stderr.decode()
    return json.loads(done.stdout)


def packaged_cases(name: str) -> list[list[str]]:
    """Returns a file of rows and some specs, for each line of cases.txt or models.txt."""
    cases = (PACKAGED / name).read_text().replace("../..", str(ROOT)).splitlines()
    return [case.split(" ", 1) for case in cases if not case.startswith("#")]


def scores(report: Json) -> Json:
    """Returns a report without the members that say where it is from."""
    assert "error" not in report, report["error"]
    return {k: v for k, v in report.items() if k not in ("source", "files")}


def figures(tree: object, path: str = "") -> Json:
    """Flattens a report."""
    if not isinstance(tree, dict | list):
        return {path: tree}
    members = tree.items() if isinstance(tree, dict) else enumerate(tree)
    return {k: v for n, m in members for k, v in figures(m, f"{path}/{n}").items()}


def near(report: Json, **tolerance: float) -> Json:
    """Returns what equals the figures of any report whose fractions are within a tolerance of this one's."""
    return {k: pytest.approx(v, **tolerance) if isinstance(v, float) else v for k, v in figures(report).items()}
