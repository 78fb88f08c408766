"""What each name of `load` computes: evaluate's arguments and keys, mapped to Assay's specs and reports."""

import math
import os
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from . import _inputs, _texts
from ._errors import AssayWarning, InputError, UsageError, warn, warning
from ._results import Report
from ._scorer import Scorer
from ._specs import spec as _spec

Items = list[Any]


def refuse(owner: str, **given: object) -> None:
    for argument, is_given in given.items():
        if is_given:
            raise UsageError(f"{owner} cannot honour {argument}. Leave it out.")


def _score(specs: str | list[str], predictions: Items, references: Items | None, *, rows: bool = False) -> Report:
    with Scorer(specs, per_row=None if rows else False, extract="none") as scorer:
        report = scorer._score(_inputs.texts(predictions, references, order_is_known=True))
    for each in report.warnings:
        _warn(each)
    return report


def _warn(caution: AssayWarning) -> None:
    if "=" in str(caution):
        caution.args = (f"{caution} That is an option of assay.score; load keeps to evaluate's arguments.",)
    warn(caution)


def _column(report: Report, name: str) -> list[float]:
    return [row[name] for row in report.row_scores()]


def _sacrebleu(
    predictions: Items,
    references: Items,
    smooth_method: str = "exp",
    smooth_value: float | None = None,
    force: bool = False,
    lowercase: bool = False,
    tokenize: str | None = None,
    use_effective_order: bool = False,
) -> dict[str, Any]:
    options: dict[str, Any] = {"smooth_method": smooth_method, "lowercase": lowercase, "tokenize": tokenize or "13a"}
    if smooth_method in ("floor", "add-k"):
        options["smooth_value"] = smooth_value
    rows = _inputs.texts(predictions, references, order_is_known=True)
    with Scorer(_spec("bleu", **options), extract="none") as scorer:
        total = scorer._tally(rows)
        report, sums = scorer._report(total), scorer._statistics(total)["bleu"]
    orders = (1, 2, 3, 4)
    values = report["bleu"].values
    # sacreBLEU reports its counts with the k of add-k in them.
    added = (1 if smooth_value is None else smooth_value) if smooth_method == "add-k" and sums["matches1"] else 0
    result = {
        "score": report["bleu"].score,
        "counts": [int(sums[f"matches{n}"]) + added * (n > 1) for n in orders],
        "totals": [int(sums[f"ngrams{n}"]) + added * (n > 1) for n in orders],
        "precisions": [values[f"p{n}"] for n in orders],
        "bp": values["bp"],
        "sys_len": int(values["hyp_len"]),
        "ref_len": int(values["ref_len"]),
    }
    for each in report.warnings:
        if each.code == "bleu-short-predictions" and use_effective_order:
            longest = max(n for n in orders if sums[f"ngrams{n}"])
            with Scorer(_spec("bleu", max_ngram_order=longest, **options), per_row=False, extract="none") as scorer:
                result["score"] = scorer._score(rows)["bleu"].score
        elif not (each.code == "bleu-tokenised-output" and force):
            _warn(each)
    return result


def _chrf(
    predictions: Items,
    references: Items,
    char_order: int = 6,
    word_order: int = 0,
    beta: int = 2,
    lowercase: bool = False,
    whitespace: bool = False,
    eps_smoothing: bool = False,
) -> dict[str, Any]:
    echoed = {"char_order": char_order, "word_order": word_order, "beta": beta}
    spec = _spec("chrf", lowercase=lowercase, whitespace=whitespace, eps_smoothing=eps_smoothing, **echoed)
    return {"score": _score(spec, predictions, references)["chrf"].score, **echoed}


def _ter(
    predictions: Items,
    references: Items,
    normalized: bool = False,
    ignore_punct: bool = False,
    support_zh_ja_chars: bool = False,
    case_sensitive: bool = False,
) -> dict[str, Any]:
    options = {"no_punct": ignore_punct, "asian_support": support_zh_ja_chars, "case_sensitive": case_sensitive}
    result = _score(_spec("ter", normalized=normalized, **options), predictions, references)["ter"]
    return {"score": result.score, "num_edits": int(result.values["edits"]), "ref_length": result.values["ref_len"]}


def _rouge(
    predictions: Items,
    references: Items,
    rouge_types: Sequence[str] | None = None,
    use_aggregator: bool = True,
    use_stemmer: bool = False,
    tokenizer: Callable[[str], Sequence[object]] | None = None,
) -> dict[str, Any]:
    kinds = ["rouge1", "rouge2", "rougeL", "rougeLsum"] if rouge_types is None else rouge_types
    kinds = list(dict.fromkeys(_texts.as_list(kinds, "rouge_types")))
    if not kinds or not all(re.fullmatch("rouge([1-9]|L|Lsum)", str(kind)) for kind in kinds):
        raise UsageError("rouge_types takes rouge1 to rouge9, rougeL and rougeLsum.")
    if tokenizer is None:
        specs = [_spec(kind, tokenize="ascii", stem=use_stemmer) for kind in kinds]
        reports = dict.fromkeys(kinds, _score(specs, predictions, references, rows=not use_aggregator))
    else:
        # As in rouge-score, the tokens are taken as they are, and use_stemmer does nothing.
        reports = {}
        for by_line in {kind == "rougeLsum" for kind in kinds}:
            some = [kind for kind in kinds if (kind == "rougeLsum") == by_line]
            numbered = _number_tokens([predictions, references], tokenizer, by_line, {})
            specs = [_spec(kind, tokenize="whitespace") for kind in some]
            reports.update(dict.fromkeys(some, _score(specs, *numbered, rows=not use_aggregator)))
    return {kind: reports[kind][kind].score if use_aggregator else _column(reports[kind], kind) for kind in kinds}


def _number_tokens(
    texts: Any, tokenizer: Callable[[str], Sequence[object]], by_line: bool, numbers: dict[object, int]
) -> Any:
    """Writes each token as a number, so that Assay reads back exactly the user's tokens, even one with a space."""
    if not isinstance(texts, str):
        return [_number_tokens(item, tokenizer, by_line, numbers) for item in texts]
    lines = filter(None, texts.split("\n")) if by_line else [texts]
    return "\n".join(" ".join(str(numbers.setdefault(t, len(numbers))) for t in tokenizer(line)) for line in lines)


def _error_rate(metric: str) -> Callable[..., float]:
    # Since jiwer 4, concatenate_texts does not change the result.
    def compute(predictions: Items, references: Items, concatenate_texts: bool = False) -> float:
        return _score("wer:compat=jiwer" if metric == "wer" else metric, predictions, references)[metric].score

    return compute


def _meteor(
    predictions: Items, references: Items, alpha: float = 0.9, beta: float = 3, gamma: float = 0.5
) -> dict[str, Any]:
    spec = _spec("meteor", alpha=alpha, beta=beta, gamma=gamma, tokenize="treebank")
    return {"meteor": _score(spec, predictions, references)["meteor"].score}


def _bertscore(
    predictions: Items,
    references: Items,
    lang: str | None = None,
    model_type: str | os.PathLike[str] | None = None,
    num_layers: int | None = None,
    verbose: bool = False,
    idf: bool = False,
    device: object = None,
    batch_size: int = 64,
    nthreads: int = 4,
    all_layers: bool = False,
    rescale_with_baseline: bool = False,
    baseline_path: str | None = None,
    use_fast_tokenizer: bool = False,
) -> dict[str, Any]:
    refuse("bertscore", all_layers=all_layers, baseline_path=baseline_path, use_fast_tokenizer=use_fast_tokenizer)
    refuse("bertscore", device=_is_not_cpu(device), idf=not isinstance(idf, bool))
    if lang is None and (model_type is None or rescale_with_baseline):
        raise UsageError('bertscore needs lang, such as "en"' + (", to rescale." if model_type else ", or model_type."))
    options = {"model": model_type, "layer": num_layers, "idf": idf, "rescale": rescale_with_baseline}
    report = _score(_spec("bertscore", lang=lang and lang.lower(), **options), predictions, references, rows=True)
    rows = report.row_scores()
    columns = {"precision": "bertscore.precision", "recall": "bertscore.recall", "f1": "bertscore"}
    return {
        **{key: [row[name] for row in rows] for key, name in columns.items()},
        "hashcode": report["bertscore"].signature,
    }


def _perplexity(
    predictions: Items,
    references: Items,
    model_id: str | os.PathLike[str] | None = None,
    batch_size: int = 16,
    add_start_token: bool = True,
    device: object = None,
    max_length: int | None = None,
) -> dict[str, Any]:
    refuse("perplexity", device=_is_not_cpu(device), max_length=max_length)
    if model_id is None:
        raise UsageError('perplexity needs model_id, such as "gpt2".')
    report = _score(_spec("perplexity", model=model_id, bos=add_start_token), predictions, None, rows=True)
    each = _column(report, "perplexity")
    for index, value in enumerate(each):
        if math.isnan(value):
            least = "one token" if add_start_token else "two tokens"
            raise InputError(f"predictions[{index}] has no perplexity. Give each text at least {least}.")
    return {"perplexities": each, "mean_perplexity": report["perplexity"].values["mean_of_rows"]}


def _is_not_cpu(device: object) -> bool:
    return device is not None and str(device) != "cpu"


def _bleu(
    predictions: Items,
    references: Items,
    tokenizer: Callable[[str], Sequence[object]] | None = None,
    max_order: int = 4,
    smooth: bool = False,
) -> dict[str, Any]:
    if tokenizer is None:
        predictions, references = _map_texts([predictions, references], _keep_last_line_break)
    else:
        predictions, references = _number_tokens([predictions, references], tokenizer, False, {})
    for index, texts in enumerate(references):
        if not isinstance(texts, str) and len({bool(text.strip()) for text in texts}) != 1:
            raise InputError(
                f"references[{index}] is empty or has a blank text, for which evaluate drops the brevity penalty. "
                "Leave out the blank."
            )
    options = {"tokenize": "13a" if tokenizer is None else "none", "smooth_method": "add-one" if smooth else "none"}
    spec = _spec("bleu", max_ngram_order=max_order, ref_length="shortest", **options)
    result = _score(spec, predictions, references)["bleu"]
    predicted, expected = int(result.values["hyp_len"]), int(result.values["ref_len"])
    return {
        "bleu": result.score / 100,
        "precisions": [result.values[f"p{n + 1}"] / 100 for n in range(max_order)],
        "brevity_penalty": result.values["bp"],
        "length_ratio": predicted / expected if expected else math.nan,
        "translation_length": predicted,
        "reference_length": expected,
    }


def _keep_last_line_break(text: str) -> str:
    """Assay trims a text's end before 13a deletes "-\\n", and evaluate does not. 13a deletes this mark too."""
    return text + "<skipped>" if "-\n" in text else text


def _map_texts(texts: Any, change: Callable[[str], str]) -> Any:
    return change(texts) if isinstance(texts, str) else [_map_texts(item, change) for item in texts]


def _squad(predictions: Items, references: Items) -> dict[str, Any]:
    answers = {each["id"]: each["prediction_text"] for each in predictions}
    # Assay drops a blank reference. SQuAD's rule makes the same empty text of a full stop.
    pairs = [
        (answers.get(each["id"]), [text if text.strip() else "." for text in each["answers"]]) for each in references
    ]
    if missing := sum(answer is None for answer, _ in pairs):
        warn(warning("unanswered", f"{missing} question(s) have no prediction, and score 0.", missing))
    pairs = [("unanswered", ["answered"]) if answer is None else (answer, texts) for answer, texts in pairs]
    specs = ["exact_match:normalize=squad", "token_f1:normalize=squad,both_empty=0"]
    report = _score(specs, [answer for answer, _ in pairs], [texts for _, texts in pairs])
    return {"exact_match": 100 * report["exact_match"].score, "f1": 100 * report["token_f1"].score}


def _exact_match(
    predictions: Items,
    references: Items,
    regexes_to_ignore: Iterable[str | re.Pattern[str]] | None = None,
    ignore_case: bool = False,
    ignore_punctuation: bool = False,
    ignore_numbers: bool = False,
) -> dict[str, Any]:
    patterns = [re.compile(pattern) for pattern in regexes_to_ignore or ()]

    def prepare(text: str) -> str:
        for pattern in patterns:  # They are in Python's dialect, so only Python can apply them.
            text = pattern.sub("", text)
        return "\N{PILCROW SIGN}" + text  # To Assay all blank texts are equal, and to evaluate they are not.

    options = {"ignore_case": ignore_case, "ignore_punctuation": ignore_punctuation, "ignore_numbers": ignore_numbers}
    spec = _spec("exact_match", normalize="none", **options)
    return {"exact_match": _score(spec, *_map_texts([predictions, references], prepare))["exact_match"].score}


def _accuracy(
    predictions: Items, references: Items, normalize: bool = True, sample_weight: object = None
) -> dict[str, Any]:
    refuse("accuracy", sample_weight=sample_weight is not None)
    # Unlike Assay's accuracy, exact_match has no limit on labels, and takes a row of several as one text.
    share = _score("exact_match:normalize=none", predictions, references)["exact_match"].score
    return {"accuracy": share if normalize else float(round(share * len(predictions)))}


def _f1(
    predictions: Items,
    references: Items,
    labels: Iterable[int] | None = None,
    pos_label: int = 1,
    average: str | None = "binary",
    sample_weight: object = None,
) -> dict[str, Any]:
    refuse("f1", sample_weight=sample_weight is not None)
    if average not in ("binary", "micro", "macro", "weighted", None):
        raise UsageError('average is "binary", "micro", "macro", "weighted" or None.')
    present = sorted({*predictions, *references}, key=int)
    listed = present if labels is None else as_labels(_texts.as_list(labels, "labels"), "labels")
    if average == "binary":
        listed = as_labels([pos_label], "pos_label")
        if len(present) > 2:
            raise InputError(f'there are {len(present)} labels. Give average="micro", "macro", "weighted" or None.')
        if len(present) == 2 and listed[0] not in present:
            raise InputError(f"pos_label={pos_label} is not a label. Give {' or '.join(present)}.")
    if average in ("binary", None):
        scores = [_score(_spec("macro_f1", labels=each), predictions, references)["macro_f1"].score for each in listed]
        return {"f1": scores if len(scores) > 1 else scores[0]}
    spec = _spec("macro_f1", average=average, labels=",".join(listed))
    return {"f1": _score(spec, predictions, references)["macro_f1"].score}


def as_labels(values: Items, argument: str) -> list[str]:
    """Returns whole numbers as texts. evaluate would cut a probability down to the label 0."""
    for index, value in enumerate(values):
        try:
            is_whole = int(value) == float(value)
        except (TypeError, ValueError, OverflowError):
            is_whole = False
        if not is_whole:
            raise InputError(f"{argument}[{index}] is not a whole number. Give each row's label, such as its argmax.")
    return [str(int(value)) for value in values]


def as_squad_rows(values: Items, argument: str) -> Items:
    """Returns checked copies, in which a question's answers are a list of texts."""
    rows = []
    for index, row in enumerate(values):
        place, member = f"{argument}[{index}]", "prediction_text" if argument == "predictions" else "answers"
        if not isinstance(row, Mapping) or "id" not in row or member not in row:
            raise InputError(f'{place} must be a dict with "id" and "{member}".')
        value = row[member]
        if member == "answers":
            texts = value["text"] if isinstance(value, Mapping) else [answer["text"] for answer in value]
            value = _texts.check(_texts.as_list(texts, place), f"{place}['answers']['text']")
        if value == [] or not isinstance(value, list if member == "answers" else str):
            raise InputError(f'{place} has no text in "{member}". Questions without an answer are for squad_v2.')
        rows.append({"id": str(row["id"]), member: value})
    return rows


METRICS: dict[str, Callable[..., Any]] = {
    "bleu": _bleu,
    "sacrebleu": _sacrebleu,
    "chrf": _chrf,
    "ter": _ter,
    "rouge": _rouge,
    "meteor": _meteor,
    "wer": _error_rate("wer"),
    "cer": _error_rate("cer"),
    "squad": _squad,
    "exact_match": _exact_match,
    "accuracy": _accuracy,
    "f1": _f1,
    "bertscore": _bertscore,
    "perplexity": _perplexity,
}
