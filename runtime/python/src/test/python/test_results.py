"""What a report offers."""

import json
import pickle

import assay
import pytest

ROWS = [
    {"id": "x", "topic": "<b>travel</b>", "prediction": "the ferry left", "reference": "the ferry sailed"},
    {"id": "y", "topic": "billing", "prediction": "pay by card", "reference": "pay by card"},
]


@pytest.fixture(scope="module")
def report():
    return assay.score(ROWS, metrics="rouge1", by="topic")


def test_a_frame_has_a_line_for_each_row(report):
    frame = report.to_pandas()

    assert list(frame["id"]) == ["x", "y"]
    assert list(frame["rouge1"]) == pytest.approx([2 / 3, 1])
    assert report.groups["billing"]["rouge1"].score == 1


def test_a_signature_gives_the_score_again(report):
    assert assay.score(ROWS, metrics=report["rouge1"].signature).scores == report.scores


def test_a_notebook_gets_a_table_in_which_text_stays_text(report):
    table = report._repr_html_()

    assert "<td>0.8333</td>" in table
    assert "<td>&lt;b&gt;travel&lt;/b&gt;</td>" in table


def test_a_report_pickles_with_its_forms():
    report = assay.score(ROWS, metrics="rouge1", by="topic")
    copy = pickle.loads(pickle.dumps(report))

    assert copy == report
    assert json.loads(copy.to_json())["rows"] == 2
    assert "0.8333" in repr(copy) and "| rouge1" in copy.render("markdown")


def test_the_page_has_to_be_asked_for(report):
    with pytest.raises(assay.UsageError, match="html=True"):
        report.render("html")
    assert "ferry" in assay.score(ROWS, metrics="rouge1", html=True).render("html")


def test_a_failed_gate_is_a_result():
    assert not assay.score(ROWS, metrics="rouge1", fail_under={"rouge1": 0.9}).passed
    assert assay.score(ROWS, metrics="rouge1", fail_under={"rouge1": 0.8}).passed


@pytest.mark.parametrize("count", [1, 2, 2000])
def test_a_warning_is_raised_at_the_callers_line(count):
    predictions, references = ["a"] * (count - 1) + [""], ["a"] * count

    with pytest.warns(assay.AssayWarning) as caught:
        assay.score(predictions=predictions, references=references, metrics="rouge1")
        assay.Scorer("rouge1")(predictions, references)

    found = [(each.filename, each.message.code, each.message.rows) for each in caught]
    assert found == [(__file__, "blank-prediction", (count,))] * 2


def test_one_of_several_metrics_has_to_be_picked():
    scorer = assay.Scorer("rouge1,exact_match")

    with pytest.raises(assay.UsageError, match="key="):
        scorer(["ferry left"], ["ferry sailed"])
    assert scorer(["ferry left"], ["ferry sailed"], key="rouge1") == [0.5]
