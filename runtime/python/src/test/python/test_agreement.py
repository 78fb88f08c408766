"""`assay.agree`, against the standard library's correlation."""

import pickle
import statistics

import assay
import pandas
import pytest
import sacrebleu
from pytest import approx

WORDS = ["the", "night", "ferry", "leaves", "the", "north", "pier", "at", "nine"]
PREDICTIONS = [" ".join(WORDS[: 1 + row % 9]) for row in range(60)]
REFERENCE = " ".join(WORDS)
RATINGS = [1 + row % 9 // 3 + row % 2 for row in range(40)]


def is_short(prediction):
    return len(prediction) < 20


def test_agree_takes_a_partly_labelled_frame_and_a_function():
    frame = pandas.DataFrame({"prediction": PREDICTIONS, "reference": REFERENCE, "rating": RATINGS + [None] * 20})

    agreement = assay.agree(frame, human="rating", metrics=["chrf", is_short], html=True)

    chrf = [sacrebleu.sentence_chrf(text, [REFERENCE]).score for text in PREDICTIONS[:40]]
    short = [float(is_short(text)) for text in PREDICTIONS[:40]]
    assert agreement["chrf"]["pearson"].value == approx(statistics.correlation(chrf, RATINGS))
    assert agreement["is_short"]["pearson"].value == approx(statistics.correlation(short, RATINGS))
    assert (agreement.rows, agreement.labelled, agreement.best, agreement.best_is_clear) == (60, 40, "chrf", True)
    low, high = agreement["chrf"]["estimate"].ci95
    assert low < statistics.mean(RATINGS) < high
    assert list(agreement.to_pandas()["rating"][:40]) == RATINGS
    assert "<svg" in agreement.render("html")
    assert "kendall" in agreement._repr_html_()
    assert pickle.loads(pickle.dumps(agreement)) == agreement


def test_agree_refuses_too_few_labels():
    with pytest.raises(assay.InputError, match="at least 10 labels"):
        assay.agree({"prediction": PREDICTIONS[:9], "rating": RATINGS[:9]}, human="rating", metrics=[is_short])
