"""What is taken as rows, and what is refused."""

import json
import math

import assay
import datasets
import numpy
import pandas
import polars
import pyarrow
import pytest

TABLES = {
    "dict of lists": lambda rows: {name: [row[name] for row in rows] for name in rows[0]},
    "generator": iter,
    "pandas": pandas.DataFrame,
    "polars": polars.DataFrame,
    "lazy polars": polars.LazyFrame,
    "data set": datasets.Dataset.from_list,
    "data set of arrays": lambda rows: datasets.Dataset.from_list(rows).with_format("numpy"),
    "streamed data set": lambda rows: datasets.Dataset.from_list(rows).to_iterable_dataset(),
    "Arrow": lambda rows: polars.DataFrame(rows).to_arrow(),
}
COLUMNS = {
    "tuple": tuple,
    "generator": iter,
    "numpy": numpy.array,
    "pandas": lambda texts: pandas.Series(texts, index=range(len(texts), 0, -1)),
    "polars": polars.Series,
    "data set": lambda texts: datasets.Dataset.from_dict({"text": texts})["text"],
}


@pytest.fixture(scope="module")
def scorer():
    return assay.Scorer("chrf")


@pytest.fixture
def file(rows, tmp_path):
    path = tmp_path / "réponses.jsonl"
    path.write_text("".join(json.dumps(row) + "\n" for row in rows), encoding="utf-8")
    return path


@pytest.mark.parametrize("kind", TABLES)
def test_a_table_scores_as_its_file_does(kind, rows, file):
    scorer = assay.Scorer("chrf", by="topic")

    assert scorer.score(TABLES[kind](rows)).to_json() == scorer.score(file).to_json()


@pytest.mark.parametrize("kind", COLUMNS)
def test_a_column_scores_as_a_list_does(kind, corpus, scorer):
    predictions, references, _ = corpus

    assert scorer(COLUMNS[kind](predictions), COLUMNS[kind](references)) == scorer(predictions, references)


def test_a_relative_path_follows_the_present_folder(rows, file, scorer, monkeypatch):
    monkeypatch.chdir(file.parent)

    assert scorer.score(file.name) == scorer.score(rows)


def test_text_files_pair_by_line(corpus, scorer, tmp_path):
    paths = [tmp_path / f"{number}.txt" for number in range(3)]
    for path, texts in zip(paths, corpus, strict=True):
        path.write_text("\n".join(texts) + "\n", encoding="utf-8")

    from_lists = scorer.score(predictions=corpus[0], references=list(zip(*corpus[1:], strict=True)))

    assert scorer.score(predictions=paths[0], references=paths[1:]).scores == from_lists.scores


def test_several_files_or_their_folder_are_one_corpus(rows, file, scorer):
    other = file.with_name("z.csv")
    other.write_text("prediction,reference\nab,ac\n", encoding="utf-8")
    expected = scorer.score([*rows, {"prediction": "ab", "reference": "ac"}]).scores

    assert scorer.score([file, other]).scores == scorer.score(file.parent).scores == expected


def test_a_run_and_its_judgments_may_be_dicts():
    report = assay.score(run={"q": {"a": 2.0, "b": numpy.float32(1)}}, qrels={"q": {"b": 1}}, metrics="mrr")

    assert report["mrr"].score == 0.5


def test_more_rows_than_one_part_holds_keep_their_order(rows, scorer):
    scores = [row["chrf"] for row in scorer.score(rows).row_scores()]

    assert [row["chrf"] for row in scorer.score(rows * 30).row_scores()] == scores * 30


def test_a_row_may_hold_what_separates_rows_on_their_way(rows, scorer):
    marked = [{**row, "notes": ["a", "\0", "b"]} for row in rows]

    assert scorer.score(marked).row_scores() == scorer.score(rows).row_scores()


def test_a_late_item_that_is_no_row_is_named_with_its_index(rows, scorer):
    with pytest.raises(assay.InputError, match=r"data\[3000\] is None"):
        scorer.score([*rows * 10, None])

    assert scorer.score(rows).rows == 300


@pytest.mark.parametrize(
    ("predictions", "references", "message"),
    [
        (["a", "b", "c"], ["a", "b"], r"predictions has 3 items and references has 2, so predictions\[2\]"),
        (["a"], ["a", "b"], r"references\[1\] has no partner"),
        ("a b", ["a b"], "predictions is one string"),
        (["a", "b"], "ab", "references is one string"),
        (["a", None], ["a", "b"], r"predictions\[1\] is None"),
        (["a", "b"], [math.nan, "b"], r"references\[0\] is NaN"),
        (["a", "b"], [["a"], ["b", None]], r"references\[1\]\[1\] is None"),
        (pandas.Series(["a", None], dtype="string"), ["a", "b"], r"predictions\[1\] is NaN"),
        (polars.Series(["a", None]), ["a", "b"], r"predictions\[1\] is None"),
        ([[1, 2], [3, 4]], ["a", "b"], r"predictions\[0\] is of type list.*decode"),
        ([b"a"], ["a"], r"predictions\[0\] is of type bytes"),
        ({"a", "b"}, ["a", "b"], "predictions is of type set"),
        (["a", "b", "c"], [["a", "b", "c"]], "references is transposed, as sacreBLEU"),
        (["a", "b", "c"], [["a", "b", "c"], ["d", "e", "f"]], r"transposed.*zip\(\*references\)"),
        (["a", "b"], None, r"predictions\[0\].*references"),
    ],
)
def test_bad_lists_are_named_with_their_index(predictions, references, message, scorer):
    with pytest.raises(assay.InputError, match=message):
        scorer(predictions, references)
    with pytest.raises(assay.InputError, match=message):
        scorer.score(predictions=predictions, references=references)


@pytest.mark.parametrize("missing", [None, math.nan, numpy.float32("nan"), pandas.NA])
@pytest.mark.parametrize("column", ["prediction", "reference"])
@pytest.mark.parametrize("kind", [dict, pandas.DataFrame])
def test_a_missing_cell_is_named_with_its_index(missing, column, kind, scorer):
    table = {"prediction": ["a", "b", "c"], "reference": ["a", "b", "c"], column: ["a", "b", missing]}

    with pytest.raises(assay.InputError, match=rf"data\[2\].*{column}"):
        scorer.score(kind(table))


def test_lists_may_hold_objects():
    call = {"name": "tide", "arguments": {"day": 2}}

    forms = assay.score(predictions=['{"a": 1.0}', "{"], references=[{"a": 1}, {"a": 2}], metrics="json_match")
    calls = assay.score(predictions=[[], [call], [call]], references=[[], [call], []], metrics="tool_calls")

    assert forms["json_match"].score == 0.5
    assert calls["tool_calls"].score == pytest.approx(2 / 3)


def test_a_missing_cell_does_no_harm_where_no_metric_reads_it(scorer):
    frame = pandas.DataFrame({"prediction": ["a"], "reference": ["a"], "cost": [math.nan], "when": [pandas.NaT]})

    assert scorer.score(frame)["chrf"].score == 100


def test_a_bad_row_can_be_skipped():
    frame = pandas.DataFrame({"prediction": ["a", None, "c"], "reference": ["a", "b", "x"]})

    with pytest.warns(assay.AssayWarning, match="skipped"):
        report = assay.score(frame, metrics="chrf", on_error="skip")

    assert (report.rows, report.skipped) == (2, 1)
    assert list(report.to_pandas().index) == [0, 2]


def test_references_that_could_be_transposed_warn(scorer):
    with pytest.warns(assay.AssayWarning, match="could be transposed"):
        assert scorer(["a", "b"], [["a", "x"], ["b", "y"]]) == [100, 100]


def test_a_bad_system_is_named():
    with pytest.raises(assay.InputError, match=r"systems\['new'\]\[1\] is None"):
        assay.compare({"old": ["a", "b"], "new": ["a", None]}, references=["a", "b"], metrics="chrf")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"metrics": "blue"}, "bleu"),
        ({"metrics": "bleu", "byy": "topic"}, 'unknown member "byy"'),
        ({"metrics": "bleu", "ci": "yes"}, "ci"),
        ({"metrics": "bleu", "threads": "2"}, "threads"),
        ({"metrics": "bleu", "by": object()}, "object"),
    ],
)
def test_bad_options_are_refused_before_any_row(options, message):
    with pytest.raises(assay.UsageError, match=message):
        assay.Scorer(**options)


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(assay.InputError, match="absent.jsonl"):
        assay.score(tmp_path / "absent.jsonl")


def test_no_rows_have_no_scores_and_no_report(scorer):
    assert scorer([], []) == []
    with pytest.raises(assay.InputError, match="no rows"):
        scorer.score(predictions=[], references=[])


TENTH = numpy.float32(0.1)
FLOAT32_COLUMNS = {
    "scalars": lambda: [TENTH],
    "numpy": lambda: numpy.array([TENTH]),
    "pandas": lambda: pandas.Series([0.1], dtype="float32"),
    "pandas, nullable": lambda: pandas.Series([0.1], dtype="Float32"),
    "pandas on arrow": lambda: pandas.Series([0.1], dtype="float32[pyarrow]"),
    "pandas category": lambda: pandas.Series([0.1], dtype="float32").astype("category"),
    "polars": lambda: polars.Series([0.1], dtype=polars.Float32),
    "arrow": lambda: pyarrow.array([0.1], pyarrow.float32()),
    "data set": lambda: datasets.Dataset.from_dict({"x": numpy.array([TENTH])})["x"],
}


@pytest.mark.parametrize("kind", FLOAT32_COLUMNS)
def test_a_float32_is_the_number_that_it_is_shown_as(kind):
    column = FLOAT32_COLUMNS[kind]()

    assert assay.Scorer("cer")(column, ["0.1"]) == [0]
    assert assay.score({"prediction": ["0.1"], "reference": column}, metrics="cer")["cer"].score == 0


@pytest.mark.parametrize(
    "convert",
    [lambda table: table, polars.from_arrow, datasets.Dataset, lambda table: table.to_pandas()],
    ids=["arrow", "polars", "data set", "pandas"],
)
def test_a_table_keeps_the_digits_of_each_width_of_float(convert):
    table = pyarrow.table(
        {
            "prediction": pyarrow.array([0.1], pyarrow.float32()),
            "references": pyarrow.array([[3.1415927, 0.1]], pyarrow.list_(pyarrow.float32())),
            "wide": [float(TENTH)],
        }
    )

    row = assay.score(convert(table), metrics="exact_match", keep=["references", "wide"]).row_scores()[0]

    assert (row["exact_match"], row["references"], row["wide"]) == (1, [3.1415927, 0.1], 0.10000000149011612)


@pytest.mark.parametrize(
    ("predictions", "gold", "remedy"),
    [
        ("id,prediction\n1,a", "id,reference\n1,a\n2,b", 'unanswered="blank"'),
        ("clip,prediction\ny,b\nx,a", "clip,reference\nx,a\ny,b", 'columns={"id": "clip"}'),
        ("id,prediction\n1,a\n1,b", "id,reference\n1,b\n1,a", 'match="order"'),
    ],
)
def test_a_doubtful_match_is_refused_with_a_keyword_as_its_remedy(tmp_path, predictions, gold, remedy):
    (tmp_path / "answers.csv").write_text(predictions)
    (tmp_path / "gold.csv").write_text(gold)

    with pytest.raises(assay.InputError) as refusal:
        assay.score(predictions=tmp_path / "answers.csv", references=tmp_path / "gold.csv", metrics="exact_match")

    assert remedy in str(refusal.value)
