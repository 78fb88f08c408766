"""Python functions as metrics. The expected numbers are worked out by hand."""

import functools
import json
import math
import pickle
import traceback

import assay
import pandas
import pytest
from pytest import approx

ROWS = [
    {"id": "a", "output": "pier 4 [1]", "gold": "pier 4", "context": "[1]", "topic": "piers"},
    {"id": "b", "output": "at nine", "gold": "at nine", "context": "[2]", "topic": "times"},
    {"id": "c", "output": "at ten, see [3]", "gold": "at ten", "context": "[3]", "topic": "times"},
    {"id": "d", "output": "cash", "gold": "cards", "context": "[4]", "topic": "fares"},
]


@assay.metric
def cites(prediction, context: str):
    return context in prediction


@assay.metric(batched=True, better="lower")
def words(predictions):
    return [len(text.split()) for text in predictions]


def exact_match(prediction, reference):
    return prediction == reference


def seen_by_a_function(*data, **arguments):
    seen = []

    def spy(prediction, references, *, prompt=None, level: int = -1, tags=None):
        seen.append((prediction, references, prompt, level, tags))
        return 0

    assay.score(*data, metrics=spy, **arguments)
    return seen


@pytest.mark.parametrize("form", ["rows", "frame", "jsonl", "csv", "parquet"])
def test_functions_stand_beside_built_in_metrics(form, tmp_path):
    frame, file = pandas.DataFrame(ROWS), tmp_path / f"rows.{form}"
    write = {"csv": frame.to_csv, "parquet": frame.to_parquet}.get(form)
    write(file, index=False) if write else file.write_text("\n".join(map(json.dumps, ROWS)))

    report = assay.score(
        {"rows": ROWS, "frame": frame}.get(form, file), metrics=["rouge1", cites, words, exact_match], by="topic"
    )

    assert report.scores == approx({"rouge1": (0.8 + 1 + 2 / 3) / 4, "cites": 0.5, "words": 2.5, "exact_match": 0.25})
    assert report.groups["times"]["words"].score == 3
    assert [row["cites"] for row in report.row_scores()] == [1, 0, 1, 0]


def test_a_function_gets_the_fields_that_a_built_in_metric_would(tmp_path):
    (tmp_path / "out.csv").write_text("id,said,part\n2,So \\boxed{7},test\n1,So \\boxed{8},test\n3,x,train\n")
    (tmp_path / "gold.csv").write_text("id,target,question,level\n1,8,Eight?,2\n2,9,Nine?,\n")

    seen = seen_by_a_function(
        predictions=tmp_path / "out.csv",
        references=tmp_path / "gold.csv",
        columns={"prediction": "said"},
        where={"part": "test"},
        extract="boxed",
    )

    assert sorted(seen) == [("7", ["9"], "Nine?", -1, None), ("8", ["8"], "Eight?", 2, None)]


def test_chat_is_text_and_an_object_stays_an_object():
    chat = [{"role": "user", "content": "When?"}, {"role": "assistant", "content": "Nine."}]
    rows = [{"messages": chat, "reference": "9"}, {"prediction": {"hour": 9}, "reference": "9", "tags": [1.5, None]}]

    assert seen_by_a_function(rows) == [
        ("Nine.", ["9"], "When?", -1, None),
        ({"hour": 9}, ["9"], None, -1, [1.5, None]),
    ]


def test_compare_and_rank_know_which_way_is_better():
    systems = {"long": ["a b c"] * 30, "short": ["a"] * 30}
    arguments = {"references": ["a"] * 30, "metrics": [words]}

    comparison = assay.compare(systems, fail_on_regression=True, **arguments)

    assert (comparison["short"]["words"].delta, comparison.passed) == (-2, True)
    assert not assay.compare(dict(reversed(systems.items())), fail_on_regression=True, **arguments).passed
    assert list(assay.rank(systems, **arguments)) == ["short", "long"]


def test_a_pickled_scorer_gives_partial_results_that_add_up():
    scorer = pickle.loads(pickle.dumps(assay.Scorer([cites, words, exact_match])))

    assert scorer.report(scorer.tally(ROWS[:1]) + scorer.tally(ROWS[1:])).scores == scorer.score(ROWS).scores
    assert scorer(["a b"], ["a"], context=["b"], key="cites") == [1]
    assert assay.Scorer(exact_match).pairwise(["a", "b"], ["b"]) == [[0], [1]]


def test_a_function_takes_samples():
    rows = [
        {"id": "a", "prediction": ["7", "8"], "reference": "7"},
        {"id": "b", "prediction": ["1", "2"], "reference": "3"},
    ]

    report = assay.score(rows, metrics=assay.metric(exact_match, samples="pass@2"))

    assert report.scores == {"exact_match/pass@2": 0.5}


@pytest.mark.filterwarnings("ignore::assay.AssayWarning")
def test_agree_turns_round_a_function_for_which_lower_is_better():
    rows = [{"prediction": "word " * count, "rating": -count} for count in range(1, 31)]

    assert assay.agree(rows, human="rating", metrics=[words])["words"]["spearman"].value == approx(1)


def test_many_batches_keep_their_rows():
    numbers = list(range(5000))
    itself = assay.metric(lambda number: number, name="itself")

    report = assay.score({"number": numbers}, metrics=itself, threads=4)

    assert [row["itself"] for row in report.row_scores()] == numbers


def test_none_is_undefined_and_counts_as_lost():
    def first_digit(prediction):
        return next((int(each) for each in prediction if each.isdigit()), None)

    with pytest.warns(assay.AssayWarning, match="first_digit"):
        report = assay.score(ROWS, metrics=first_digit, fail_under={"first_digit": 1})

    assert (report["first_digit"].score, report.passed) == (3.5, False)
    assert math.isnan(report.row_scores()[1]["first_digit"])


def inverse(number):
    return 1 / number


@pytest.mark.parametrize(
    "function", [inverse, assay.metric(lambda number: list(map(inverse, number)), name="inverse", batched=True)]
)
def test_an_exception_keeps_its_traceback_and_names_the_row(function):
    data = {"number": [2] * 700 + [0] + [2] * 700 + [0]}

    with pytest.raises(assay.InputError, match=r"data\[700\].*inverse raised ZeroDivisionError") as caught:
        assay.score(data, metrics=function)

    assert caught.value.row == 701
    assert traceback.extract_tb(caught.value.__cause__.__traceback__)[-1].line == "return 1 / number"
    with pytest.warns(assay.AssayWarning, match="ZeroDivisionError"):
        report = assay.score(data, metrics=function, on_error="skip")
    assert (report["inverse"].score, report.skipped) == (0.5, 2)


def test_a_batch_that_fails_only_as_a_whole_is_an_error():
    @assay.metric(batched=True)
    def greedy(prediction):
        if len(prediction) > 1:
            raise MemoryError
        return [1]

    with pytest.raises(assay.RunError, match="on none alone") as caught:
        assay.score(ROWS, metrics=greedy, on_error="skip")

    assert isinstance(caught.value.__cause__, MemoryError)


def test_a_function_may_use_assay():
    rouge = assay.Scorer("rouge1")

    def halved(prediction, reference):
        return rouge([prediction], [reference])[0] / 2

    assert assay.score(ROWS[:2], metrics=halved)["halved"].score == approx(0.45)


def test_any_callable_will_do():
    class Length:
        def __call__(self, prediction):
            return len(prediction)

    def scaled(prediction, factor):
        return factor * len(prediction)

    report = assay.score(predictions=["abc"], metrics=[Length(), functools.partial(scaled, factor=2)])

    assert report.scores == {"Length": 3, "scaled": 6}


@pytest.mark.parametrize(
    ("metrics", "message"),
    [
        (lambda prediction: 1, "a lambda has no name"),
        (assay.metric(lambda prediction: "1", name="text"), "text must return a number"),
        (assay.metric(lambda prediction: [1], name="few", batched=True), "returned 1 scores for 4 rows"),
        (assay.metric(lambda source: 1, name="other"), 'no field "source"'),
        ([cites, assay.metric(exact_match, name="cites")], "two functions are named cites"),
        (["exact_match", exact_match], "two metrics would be reported"),
        (cites.spec, "no code to run"),
    ],
)
def test_what_cannot_work_is_an_error(metrics, message):
    with pytest.raises(assay.AssayError, match=message):
        assay.score(ROWS, metrics=metrics)
