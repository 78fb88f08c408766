"""Release 0.2.0 pickled a scorer, its partial results and its report. See make_released.py in runtime/tests."""

import json
import pickle

import pytest

pytestmark = pytest.mark.filterwarnings("ignore::assay.AssayWarning")


def figures(results):
    return {key: (result.score, result.ci95) for key, result in results.items()}


@pytest.mark.parametrize("name", ["words", "survey", "extraction"])
def test_pickles_open_whole_and_the_partial_results_give_their_report(root, monkeypatch, name):
    # The survey's model has a path relative to that module.
    monkeypatch.chdir(root / "runtime/tests")
    released = root / "runtime/tests/src/test/resources/released/0.2.0"
    written = json.loads((released / f"partials/{name}/report.json").read_bytes())

    scorer, partials, report = pickle.loads((released / f"pickles/{name}.pickle").read_bytes())
    today = scorer.report(sum(partials))

    assert report.to_dict() == written
    assert report.scores == {key: result["score"] for key, result in written["metrics"].items()}
    assert report.passed and all(key in repr(report) and key in report._repr_html_() for key in report)
    assert [each.code for each in report.warnings] == [each["code"] for each in written["warnings"]]
    assert (today.rows, figures(today)) == (report.rows, figures(report))
    assert {name: figures(group) for name, group in today.groups.items()} == {
        name: figures(group) for name, group in report.groups.items()
    }
    assert {each.code for each in today.warnings} >= {each.code for each in report.warnings}
