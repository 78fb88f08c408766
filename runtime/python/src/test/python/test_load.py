"""`assay.load`, against the tools that Hugging Face evaluate calls."""

import json
import statistics

import assay
import jiwer
import pytest
import sacrebleu
from pytest import approx
from rouge_score.rouge_scorer import RougeScorer

KINDS = ["rouge1", "rouge2", "rougeL", "rougeLsum"]


def bleu_keys(result):
    names = ("score", "counts", "totals", "precisions", "bp", "sys_len", "ref_len")
    return {name: approx(getattr(result, name), rel=1e-12) for name in names}


@pytest.mark.parametrize(
    "arguments",
    [
        {},
        {"lowercase": True, "tokenize": "intl"},
        {"smooth_method": "floor", "smooth_value": 0.3},
        {"smooth_method": "add-k", "smooth_value": 2},
        {"smooth_method": "none", "tokenize": "char"},
    ],
)
def test_sacrebleu(corpus, arguments):
    predictions, *references = corpus

    result = assay.load("sacrebleu").compute(
        predictions=predictions, references=list(zip(*references, strict=True)), **arguments
    )

    assert result == bleu_keys(sacrebleu.corpus_bleu(predictions, references, **arguments))


@pytest.mark.filterwarnings("ignore::assay.AssayWarning")
@pytest.mark.parametrize("smooth_method", ["exp", "floor", "add-k", "none"])
@pytest.mark.parametrize("use_effective_order", [False, True])
@pytest.mark.parametrize("prediction", ["the ferry left", "the boat", "no match at all here", ""])
def test_sacrebleu_on_short_texts(prediction, smooth_method, use_effective_order):
    arguments = {"smooth_method": smooth_method, "use_effective_order": use_effective_order}

    result = assay.load("sacrebleu").compute(predictions=[prediction], references=["the ferry sailed"], **arguments)

    assert result == bleu_keys(sacrebleu.corpus_bleu([prediction], [["the ferry sailed"]], **arguments))


@pytest.mark.parametrize("arguments", [{}, {"word_order": 2, "beta": 3}, {"whitespace": True, "eps_smoothing": True}])
def test_chrf(corpus, arguments):
    expected = sacrebleu.CHRF(**arguments).corpus_score(corpus[0], [corpus[1]])

    result = assay.load("chrf").compute(predictions=corpus[0], references=corpus[1], **arguments)

    assert result == approx({name: getattr(expected, name) for name in ("score", "char_order", "word_order", "beta")})


def test_ter(corpus):
    expected = sacrebleu.TER(normalized=True, no_punct=True, case_sensitive=True).corpus_score(corpus[0], [corpus[1]])

    result = assay.load("ter").compute(
        predictions=corpus[0], references=corpus[1], normalized=True, ignore_punct=True, case_sensitive=True
    )

    assert result == approx({name: getattr(expected, name) for name in ("score", "num_edits", "ref_length")})


class Halves:
    """Its tokens hold spaces and capitals, which Assay's own tokenisers would not keep."""

    def tokenize(self, text):
        return [text[start : start + 2] for start in range(0, len(text), 2)]


@pytest.mark.filterwarnings("ignore:tokenize=ascii threw away")
@pytest.mark.parametrize("tokenizer", [None, Halves()])
@pytest.mark.parametrize("use_stemmer", [False, True])
def test_rouge(corpus, tokenizer, use_stemmer):
    predictions, *references = ([text.replace(" at ", "\n") for text in texts[:60]] for texts in corpus)
    references = list(zip(*references, strict=True))
    scores = list(map(RougeScorer(KINDS, use_stemmer, tokenizer=tokenizer).score_multi, references, predictions))
    expected = {kind: [each[kind].fmeasure for each in scores] for kind in KINDS}
    arguments = {"predictions": predictions, "references": references, "use_stemmer": use_stemmer}
    arguments["tokenizer"] = tokenizer and tokenizer.tokenize
    rouge = assay.load("rouge")

    assert rouge.compute(**arguments, use_aggregator=False) == {kind: approx(expected[kind]) for kind in KINDS}
    assert rouge.compute(**arguments) == approx({kind: statistics.fmean(expected[kind]) for kind in KINDS})


@pytest.mark.parametrize("name", ["wer", "cer"])
def test_error_rates_are_bare_numbers(corpus, name):
    result = assay.load(name).compute(predictions=corpus[0], references=corpus[1])

    assert result == approx(getattr(jiwer, name)(corpus[1], corpus[0]))


def test_meteor():
    result = assay.load("meteor").compute(predictions=["the ferry left"], references=[["the ferry sank"]], gamma=0.4)

    # Two of three words match, in one run.
    assert result == {"meteor": approx(2 / 3 * (1 - 0.4 * (1 / 2) ** 3))}


def golden(module, options):
    """Returns rows with the scores that the Python tools gave them, from the tests of the Java module."""
    lines = (module / "src/test/resources/golden.jsonl").read_text(encoding="utf-8").rstrip("\n").split("\n")
    case = next(case for case in map(json.loads, lines) if case["options"] == options)
    return case["rows"], case["scores"]


@pytest.mark.filterwarnings("ignore::assay.AssayWarning")
def test_bertscore(root):
    module, model = root / "metrics/bertscore", "src/test/resources/tiny/bert"
    rows, scores = golden(module, f"model={model},layer=2")

    result = assay.load("bertscore").compute(
        predictions=[row["prediction"] for row in rows],
        references=[row["references"] for row in rows],
        model_type=module / model,
        num_layers=2,
    )

    assert list(result) == ["precision", "recall", "f1", "hashcode"]
    for key, name in {"precision": ".precision", "recall": ".recall", "f1": ""}.items():
        assert result[key] == approx(scores[name], abs=1e-5)


def test_perplexity(root):
    module, model = root / "metrics/models", "src/test/resources/tiny/gpt2"
    rows, scores = golden(module, f"model={model},bos=true")
    expected = {row["prediction"]: score for row, score in zip(rows, scores[""], strict=True) if "prompt" not in row}

    result = assay.load("perplexity", module_type="metric").compute(predictions=[*expected], model_id=module / model)

    assert result["perplexities"] == approx(list(expected.values()), rel=1e-4)
    assert result["mean_perplexity"] == approx(statistics.fmean(expected.values()), rel=1e-4)


def test_batches_add_up_and_are_then_forgotten(corpus):
    predictions, references, _ = corpus
    metric = assay.load("sacrebleu")

    metric.add_batch(predictions=predictions[:100], references=references[:100])
    metric.add(prediction=predictions[100], reference=references[100])
    result = metric.compute(predictions=predictions[101:], references=references[101:])

    assert result == bleu_keys(sacrebleu.corpus_bleu(predictions, [references]))
    with pytest.raises(assay.InputError, match="nothing to score"):
        metric.compute()


@pytest.mark.parametrize(
    ("name", "arguments", "message"),
    [
        ("rouge", {"use_stemer": True}, "no argument 'use_stemer'"),
        ("rouge", {"rouge_types": ["rougeW"]}, "rouge_types"),
        ("sacrebleu", {"tokenize": "flores200"}, "flores200"),
        ("bertscore", {"lang": "en", "all_layers": True}, "all_layers"),
        ("bertscore", {"lang": "en", "device": "cuda"}, "device"),
        ("bertscore", {}, "lang"),
    ],
)
def test_an_argument_that_cannot_be_honoured_is_an_error_and_loses_no_rows(name, arguments, message):
    metric = assay.load(name)
    metric.add(prediction="a", reference="a")

    with pytest.raises(assay.UsageError, match=message):
        metric.compute(**arguments)

    assert len(metric) == 1


def test_the_rows_of_a_failed_compute_do_not_join_new_ones():
    metric = assay.load("wer")
    with pytest.raises(assay.UsageError):
        metric.compute(predictions=["a"], references=["b"], typo=True)

    assert metric.compute(predictions=["c"], references=["c"]) == 0


# The expected numbers from here on are what evaluate 0.4.6 returns, or are plain from the rows.
@pytest.mark.parametrize(
    ("arguments", "bleu", "precisions", "lengths"),
    [
        ({}, 0.6887246539984299, [1, 0.9, 0.75, 1 / 3], (12, 9)),
        ({"smooth": True, "max_order": 2}, 0.9534625892455924, [1, 10 / 11], (12, 9)),
        ({"tokenizer": str.split, "max_order": 2}, 0.8408749651825217, [10 / 11, 7 / 9], (11, 8)),
    ],
)
def test_bleu_goes_by_the_shortest_reference(arguments, bleu, precisions, lengths):
    result = assay.load("bleu").compute(
        predictions=["The ferry leaves at nine from pier 4.", "Tickets are sold-\n"],
        references=[
            ["The ferry leaves at nine.", "The ferry sails at nine from the pier 4."],
            ["Tickets are sold on board.", "Buy on board"],
        ],
        **arguments,
    )

    assert result == {
        "bleu": approx(bleu, rel=1e-12),
        "precisions": approx(precisions),
        "brevity_penalty": 1,
        "length_ratio": lengths[0] / lengths[1],
        "translation_length": lengths[0],
        "reference_length": lengths[1],
    }


def test_bleu_smooths_single_words_too():
    result = assay.load("bleu").compute(predictions=["a b"], references=["c d"], smooth=True, max_order=2)

    assert result["precisions"] == approx([1 / 3, 1 / 2])


def test_squad_pairs_by_id_and_is_version_1():
    gold = {"exact": ["9", "nine"], "half": ["north pier"], "no words": ["a"], "unanswered": ["the"]}
    said = {"no words": "The", "half": "south pier", "exact": "Nine!", "unasked": "x"}

    with pytest.warns(assay.AssayWarning, match="1 question"):
        result = assay.load("squad").compute(
            predictions=[{"id": id, "prediction_text": text} for id, text in said.items()],
            references=[{"id": id, "answers": {"text": texts}} for id, texts in gold.items()],
        )

    assert result == {"exact_match": 50, "f1": 37.5}


@pytest.mark.parametrize(
    ("arguments", "matches"),
    [
        ({}, 1),
        ({"ignore_case": True}, 2),
        ({"ignore_case": True, "ignore_punctuation": True}, 3),
        ({"ignore_numbers": True, "regexes_to_ignore": ["^the "]}, 3),
    ],
)
def test_exact_match_ignores_only_what_it_is_told_to(arguments, matches):
    predictions = ["pier", "Pier", "Pier!", "pier4", "the pier", " ", "a</think>pier"]

    result = assay.load("exact_match").compute(
        predictions=predictions, references=["pier"] * 5 + ["", "pier"], **arguments
    )

    assert result == {"exact_match": approx(matches / 7)}


@pytest.mark.parametrize(
    ("name", "arguments", "expected"),
    [
        ("accuracy", {}, 4 / 7),
        ("accuracy", {"normalize": False}, 4),
        ("f1", {"average": "micro"}, 0.5714285714285714),
        ("f1", {"average": "macro"}, 0.45),
        ("f1", {"average": "weighted"}, 0.5857142857142856),
        ("f1", {"average": None}, [0.8, 0.5, 0.5, 0]),
        ("f1", {"average": "macro", "labels": [1, 3, 7]}, 1 / 6),
        ("f1", {"average": "micro", "labels": [1, 3]}, 0.4),
    ],
)
def test_labels(name, arguments, expected):
    result = assay.load(name).compute(predictions=[0, 1, 1, 3, 2, 0, 0], references=[0, 1, 2, 2, 2, 1, 0], **arguments)

    assert result == {name: approx(expected)}


def test_f1_is_binary_by_default_and_add_takes_either_spelling():
    metric = assay.load(path="evaluate-metric/f1", config_name="default", keep_in_memory=True, num_process=1)
    metric.add(predictions=1, references=1)
    metric.add(prediction=True, reference=0)

    assert metric.compute(predictions=[0, 0], references=[0.0, 0]) == {"f1": approx(2 / 3)}


def test_multilabel_accuracy_needs_a_whole_row_right():
    result = assay.load("accuracy", "multilabel").compute(predictions=[[0, 1], [1, 1]], references=[[0, 1], [1, 0]])

    assert result == {"accuracy": 0.5}


@pytest.mark.parametrize(
    ("name", "arguments", "message"),
    [
        ("f1", {"predictions": [0, 1], "references": [2, 1]}, "3 labels"),
        ("f1", {"predictions": [0], "references": [2]}, "pos_label"),
        ("accuracy", {"predictions": [0.7], "references": [1]}, r"predictions\[0\] is not a whole number"),
        ("accuracy", {"predictions": [1], "references": [1], "sample_weight": [2]}, "sample_weight"),
        ("bleu", {"predictions": ["a"], "references": [["a", ""]]}, "blank"),
        ("exact_match", {"predictions": ["a"], "references": ["a<OR>b"]}, "<OR>"),
        ("squad", {"predictions": ["a"], "references": ["a"]}, "prediction_text"),
    ],
)
def test_what_would_not_equal_evaluate_is_refused(name, arguments, message):
    with pytest.raises(assay.AssayError, match=message):
        assay.load(name).compute(**arguments)


def test_several_processes_are_refused():
    with pytest.raises(assay.UsageError, match="tally"):
        assay.load("f1", num_process=2)
