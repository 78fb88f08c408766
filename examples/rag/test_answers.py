"""The gate of eval/assay.json, as a test."""

import app
import assay
import pytest

CONFIG = app.HERE / "eval/assay.json"

# Sixteen questions are enough for an example. A real test set needs more, as this warning says.
pytestmark = pytest.mark.filterwarnings("ignore:An interval rests on fewer than")


def test_the_answers_are_as_good_as_the_baselines() -> None:
    assay.compare({"new": app.answer_test_questions()}, config=CONFIG).assert_passed()


def test_the_gate_catches_a_broken_retriever(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setattr(app, "retrieve", lambda question: list(app.HANDBOOK)[:3])
    comparison = assay.compare({"new": app.answer_test_questions()}, config=CONFIG)

    with pytest.raises(AssertionError, match="new: mrr@3 is worse than the baseline"):
        comparison.assert_passed()
    worse = [row["question"] for row in comparison.row_scores() if row["mrr@3.delta"] < 0]
    assert "Are dogs welcome?" in worse
