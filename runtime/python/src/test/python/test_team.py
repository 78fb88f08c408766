"""A checked-in gate: config=, a comparison's rows, assert_passed, and the example that uses them."""

import json
import math
import os
import pickle
import re
import shutil
import subprocess
import sys
from xml.etree import ElementTree

import assay
import pytest

pytestmark = pytest.mark.filterwarnings("ignore:An interval rests on fewer than")

NEW = [{"id": 2, "prediction": "elm"}, {"id": 1, "prediction": "ash"}]


@pytest.fixture
def config(tmp_path):
    (tmp_path / "gold.jsonl").write_text('{"id": 1, "reference": "oak"}\n{"id": 2, "reference": "elm"}\n')
    (tmp_path / "old.jsonl").write_text('{"id": 1, "prediction": "oak"}\n{"id": 2, "prediction": "fir"}\n')
    members = {
        "metrics": "exact_match,token_f1",
        "references": "gold.jsonl",
        "baseline": "old.jsonl",
        "fail_under": {"exact_match": 0.9, "token_f1": 0.8},
    }
    (tmp_path / "assay.json").write_text(json.dumps(members))
    return tmp_path / "assay.json"


def test_rows_in_memory_meet_the_files_references(config):
    scorer = pickle.loads(pickle.dumps(assay.Scorer(config=config)))

    assert [row["exact_match"] for row in scorer.score(NEW).row_scores()] == [1, 0]
    assert scorer.score(predictions=["oak", "ash"]).scores["exact_match"] == 0.5
    assert scorer.score(predictions=["a", "b"], references=["c", "d"]).scores["exact_match"] == 0


def test_a_keyword_overrides_one_gate_and_leaves_the_other(config):
    report = assay.score(NEW, config=config, fail_under={"exact_match": 0.5})

    assert {gate["key"]: gate["passed"] for gate in report.gates} == {"exact_match": True, "token_f1": False}


def test_a_misspelt_member_gets_a_hint(config):
    config.write_text('{"fail_undr": {}}')

    with pytest.raises(assay.UsageError, match=r"assay.json.*Did you mean fail_under"):
        assay.score(NEW, config=config)


def test_a_comparisons_frame_has_each_rows_difference(config):
    frame = assay.compare({"new": NEW}, config=config).to_pandas()

    assert list(frame["system"]) == ["baseline", "new"] * 2
    assert list(frame["exact_match.delta"]) == pytest.approx([math.nan, -1, math.nan, 1], nan_ok=True)


def test_assert_passed_gives_every_failed_gate(config):
    report = assay.score(NEW, config=config)

    with pytest.raises(
        AssertionError, match=r"(?s)2 of 2 gates.*exact_match is 0.5000.*under 0.9.*token_f1.*under 0.8"
    ):
        report.assert_passed()
    assert len(ElementTree.fromstring(report.render("junit")).findall(".//failure")) == 2
    assay.score(NEW, config=config, fail_under={"exact_match": 0.5, "token_f1": 0.5}).assert_passed()


def test_assert_passed_needs_a_gate():
    with pytest.raises(assay.UsageError, match="no gate"):
        assay.score(predictions=["a"], references=["b"], metrics="wer").assert_passed()


def test_the_rag_example_passes_its_tests_and_its_workflows_commands(root, tmp_path):
    project = shutil.copytree(root / "examples/rag", tmp_path / "rag")
    workflow = (project / ".github/workflows/evaluate.yml").read_text()
    commands = [" ".join(step.split()) for step in re.findall(r"(?s)run: (?:>-)?(.*?)\n {6}[-#]", workflow)[1:]]
    path = os.path.dirname(sys.executable) + os.pathsep + os.environ["PATH"]
    variables = dict(os.environ, PATH=path, GITHUB_STEP_SUMMARY="summary.md")

    for command in ["python -m pytest --quiet", *commands]:
        subprocess.run(command, shell=True, check=True, cwd=project, env=variables)

    assert "token_f1" in (project / "summary.md").read_text()
    assert ElementTree.parse(project / "gates.xml").findall(".//testcase")
    assert len((project / "rows.csv").read_text().splitlines()) == 1 + 2 * 16
