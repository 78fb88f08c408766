"""The numbers, against the reference tools."""

import doctest
import math
import pickle
import statistics

import assay
import pytest
import sacrebleu
from pytest import approx
from rouge_score.rouge_scorer import RougeScorer

CLOSE = {"rel": 1e-12, "abs": 1e-12}


def test_corpus_scores_equal_sacrebleu(corpus):
    predictions, *references = corpus
    by_row = list(zip(*references, strict=True))

    report = assay.score(predictions=predictions, references=by_row, metrics=["bleu", "chrf", "ter"])

    assert report.scores == approx(
        {
            "bleu": sacrebleu.corpus_bleu(predictions, references).score,
            "chrf": sacrebleu.corpus_chrf(predictions, references).score,
            "ter": sacrebleu.corpus_ter(predictions, references).score,
        },
        **CLOSE,
    )


def test_row_scores_equal_sacrebleu_in_a_batch_and_one_at_a_time(corpus):
    predictions, references, _ = corpus
    pairs = list(zip(predictions, references, strict=True))
    expected = [sacrebleu.sentence_bleu(prediction, [reference]).score for prediction, reference in pairs]
    bleu = assay.Scorer("bleu")

    assert bleu(predictions, references) == approx(expected, **CLOSE)
    assert [bleu([prediction], [reference])[0] for prediction, reference in pairs] == approx(expected, **CLOSE)
    assert bleu(predictions * 7, references * 7) == approx(expected * 7, **CLOSE)


@pytest.mark.parametrize(("metric", "theirs"), [("chrf", sacrebleu.sentence_chrf), ("ter", sacrebleu.sentence_ter)])
def test_pairwise_equals_sacrebleu_in_every_cell(corpus, metric, theirs):
    candidates, references = [*corpus[0][:4], "a\0b 🥞"], corpus[1][:3]

    matrix = assay.Scorer(metric).pairwise(candidates, references)

    assert matrix == [approx([theirs(one, [other]).score for other in references], **CLOSE) for one in candidates]


def test_pairwise_takes_a_key_and_empty_lists_and_names_a_bad_item():
    scorer = assay.Scorer("rouge1,chrf")

    assert scorer.pairwise(["a b"], ["a b c d", "x"], key="rouge1.recall") == [[0.5, 0]]
    assert scorer.pairwise(["a", "b"], [], key="chrf") == [[], []]
    assert scorer.pairwise([], ["a"], key="chrf") == []
    with pytest.raises(assay.InputError, match=r"candidates\[1\] is None"):
        scorer.pairwise(["a", None], ["a"], key="chrf")


@pytest.mark.filterwarnings("ignore:tokenize=ascii threw away")
def test_rouge_equals_rouge_score(corpus):
    predictions, references, _ = corpus
    expected = [each["rougeL"] for each in map(RougeScorer(["rougeL"], True).score, references, predictions)]
    scorer = assay.Scorer("rougeL:stem=true,tokenize=ascii")

    assert scorer(predictions, references) == approx([each.fmeasure for each in expected], **CLOSE)
    assert scorer(predictions, references, key="rougeL.recall") == approx([each.recall for each in expected], **CLOSE)
    mean = statistics.fmean(each.fmeasure for each in expected)
    assert scorer.score(predictions=predictions, references=references)["rougeL"].score == approx(mean, **CLOSE)


@pytest.mark.parametrize("odd", ["\0", "\1", "\n", "\r\n", '"', "\\", "🥞", "\u2028", "\ufeff"])
def test_any_character_reaches_the_metric_unchanged(odd):
    predictions, references = [f"ab{odd}cd ef", "gh ij"], [[f"ab{odd}c ef", f"{odd}x"], ["gh i"]]
    chrf = sacrebleu.CHRF(whitespace=True)
    expected = [chrf.sentence_score(*pair).score for pair in zip(predictions, references, strict=True)]

    assert assay.Scorer("chrf:whitespace=true")(predictions, references) == approx(expected, **CLOSE)


@pytest.mark.parametrize(
    ("tokenize", "prediction", "reference"),
    [("ko-mecab", "나는 학교에 간다", "나는 집에 간다"), ("ja-mecab", "私は学校へ行く", "私は家へ行く")],
)
def test_the_dictionaries_of_the_extras_are_found(tmp_path, monkeypatch, tokenize, prediction, reference):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    monkeypatch.delenv("ASSAY_DICTIONARIES", raising=False)

    # Each has five morphemes, and one differs.
    assert assay.Scorer(f"rouge1:tokenize={tokenize}")([prediction], [reference]) == approx([4 / 5])


def test_a_row_without_a_score_is_nan_and_keeps_its_place():
    with pytest.warns(assay.AssayWarning):
        scores = assay.Scorer("perplexity")(["a", "b", "c"], logprobs=[[-1.0], [], [-2.0]])

    assert scores == approx([math.e, math.nan, math.e**2], nan_ok=True)


def test_partial_results_add_up_to_the_single_run(rows):
    scorer = assay.Scorer("bleu,rougeL", by="topic", ci=True)
    whole = scorer.score(rows).to_json()
    cuts = [(0, 7), (7, 7), (7, 200), (200, 300)]

    in_order = [pickle.loads(pickle.dumps(scorer.tally(rows[start:end]))) for start, end in cuts]
    placed = [scorer.tally(rows[start:end], first_row=start + 1) for start, end in reversed(cuts)]

    assert scorer.report(sum(in_order)).to_json() == whole
    assert scorer.report(sum(placed)).to_json() == whole


def test_adding_many_partial_results_sends_each_once(rows, monkeypatch):
    scorer = assay.Scorer("bleu", ci=True)
    parts = [scorer.tally(rows[start : start + 10]) for start in range(0, 300, 10)]
    moved, call = [], assay._worker.Worker.call

    def counted(worker, sent, *others):
        members, data = call(worker, sent, *others)
        moved.append(sum(map(len, sent)) + len(data))
        return members, data

    monkeypatch.setattr(assay._worker.Worker, "call", counted)
    monkeypatch.setattr(assay._sums, "_MAY_ALWAYS_WAIT", 0)
    total = sum(parts)

    # Sending the sum to and fro for each part would move some 15 times the parts' bytes.
    assert sum(moved) < 4 * sum(len(part.data) for part in parts)
    assert scorer.report(total).to_json() == scorer.score(rows).to_json()


def test_a_sum_that_the_worker_has_dropped_still_adds_pickles_and_refuses(rows):
    scorer = assay.Scorer("bleu", ci=True)
    large, small, last = (scorer.tally(rows[a:b], first_row=a + 1) for a, b in [(0, 280), (280, 290), (290, 300)])
    head, tail = large + small, small + last

    assert pickle.loads(pickle.dumps(head)) == head
    assert (head + last).data == (large + tail).data
    assert scorer.report(head + last).to_json() == scorer.score(rows).to_json()
    with pytest.raises(assay.UsageError, match="both have row 281"):
        head + small


def test_partial_results_of_other_metrics_do_not_add(rows):
    with pytest.raises(assay.UsageError):
        assay.Scorer("bleu").tally(rows) + assay.Scorer("chrf").tally(rows)


def test_a_survey_gives_parts_the_counts_of_the_whole(root):
    spec = f"bertscore:model={root}/metrics/bertscore/src/test/resources/tiny/bert,layer=2,idf=true"
    parts = [
        [{"prediction": "The ferry left.", "reference": "The boat left."}],
        [{"prediction": "Rain is due.", "reference": "The rain came."}],
    ]
    first = assay.Scorer(spec)
    second = assay.Scorer(spec, survey=sum(map(first.survey, parts)))

    total = second.report(sum(map(second.tally, parts)))

    assert total.scores == approx(first.score(parts[0] + parts[1]).scores, abs=1e-5)


def test_compare_and_rank(corpus):
    predictions, references, _ = corpus
    halves = [" ".join(text.split()[::2]) for text in predictions]
    systems = {"old": halves, "new": predictions}
    old, new = (sacrebleu.corpus_chrf(texts, [references]).score for texts in systems.values())

    comparison = assay.compare(systems, references=references, metrics="chrf")
    ranking = assay.rank(systems, references=references, metrics="chrf")

    assert comparison["new"]["chrf"].delta == approx(new - old, **CLOSE)
    assert comparison["new"]["chrf"].p_value < 0.001
    assert comparison["old"]["chrf"].delta is None
    assert list(ranking.clusters.items()) == [("new", 1), ("old", 2)]
    assert len(ranking.pairs) == 1
    assert list(ranking.to_pandas()["system"]) == ["new", "old"] * ranking.rows


def test_the_examples_in_docstrings_hold():
    for module in (assay, assay._scorer):
        failed, attempted = doctest.testmod(module)
        assert attempted and not failed


def test_settings_for_reports_leave_row_scores_in_step_with_their_rows():
    scorer = assay.Scorer("wer", where={"split": "test"}, by="topic", fail_over={"wer": 0}, extract="last-number")

    assert scorer(["it is 4", "it is 5"], ["4", "4"]) == [0, 1]


def test_a_remedy_names_keywords_and_leaves_the_callers_text_alone():
    with pytest.warns(assay.AssayWarning, match=' extract="last-number"'):
        assay.score(predictions=["It is 4", "4"], references=["4", "4"], metrics="numeric_match")
    with pytest.raises(assay.InputError, match=r'output --ci.*columns=\{"prediction": "NAME"\}'):
        assay.score([{"output --ci": "a", "reference": "a"}], metrics="wer")
