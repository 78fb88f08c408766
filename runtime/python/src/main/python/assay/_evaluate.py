"""`load`: the arguments and keys of Hugging Face evaluate, mapped to Assay's specs and reports."""

import inspect
import math
import os
import re
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from . import _inputs, _texts
from ._errors import AssayWarning, InputError, UsageError, warn
from ._results import Report
from ._scorer import Scorer
from ._types import References, Texts

Items = list[Any]


class Metric:
    """Stands in for what `evaluate.load` returns."""

    def __init__(self, name: str) -> None:
        self.name = name
        self._predictions: Items = []
        self._references: Items = []
        # The rows of a compute that failed are kept for another try, until new rows come.
        self._were_tried = False

    def __len__(self) -> int:
        return len(self._predictions)

    def __repr__(self) -> str:
        return f"assay.load({self.name!r})"

    def add(self, *, prediction: str | float, reference: str | float | Iterable[str] | None = None) -> None:
        """Keeps one row for the next `compute`."""
        self.add_batch(predictions=[prediction], references=None if reference is None else [reference])

    def add_batch(self, *, predictions: Texts, references: References | None = None) -> None:
        """Keeps some rows for the next `compute`."""
        outputs = _texts.check(_texts.as_list(predictions, "predictions"), "predictions")
        answers = []
        if self.name != "perplexity":
            answers = _texts.as_list(references, "references")
            _texts.check_lengths(outputs, answers)
            answers = _texts.check(answers, "references", several=self.name not in ("wer", "cer"))
        elif references is not None:
            raise UsageError("perplexity takes no references. Leave them out.")
        if self._were_tried:
            self._forget()
        self._predictions += outputs
        self._references += answers

    def compute(
        self, *, predictions: Texts | None = None, references: References | None = None, **arguments: Any
    ) -> Any:
        """Scores the rows that were added and those given here, and forgets them. WER and CER give a bare number."""
        if predictions is not None or references is not None:
            self.add_batch(predictions=_texts.as_list(predictions, "predictions"), references=references)
        if not self._predictions:
            raise InputError("there is nothing to score. Give predictions, or call add_batch first.")
        self._were_tried = True
        compute = _METRICS[self.name]
        known = list(inspect.signature(compute).parameters)[2:]
        for argument in arguments.keys() - known:
            raise UsageError(f"{self.name} has no argument {argument!r}. It takes: {', '.join(known)}.")
        result = compute(self._predictions, self._references, **arguments)
        self._forget()
        return result

    def _forget(self) -> None:
        self._predictions, self._references, self._were_tried = [], [], False


def load(name: str, *, module_type: str | None = None, **others: object) -> Metric:
    """Returns a metric that takes the arguments of `evaluate.load(name)`, and gives its keys and scales."""
    if name not in _METRICS:
        remedy = ' evaluate\'s "bleu" is on another scale: use "sacrebleu".' if name == "bleu" else ""
        raise UsageError(f"load knows {', '.join(_METRICS)}, and not {name!r}.{remedy} assay.score has every metric.")
    _refuse("load", module_type=module_type not in (None, "metric"), **dict.fromkeys(others, True))
    return Metric(name)


def _refuse(owner: str, **given: object) -> None:
    for argument, is_given in given.items():
        if is_given:
            raise UsageError(f"{owner} cannot honour {argument}. Leave it out.")


def _spec(metric: str, **options: object) -> str:
    texts = {name: str(value).lower() if isinstance(value, bool) else str(value) for name, value in options.items()}
    quoted = [name + '="' + texts[name].replace('"', '""') + '"' for name in options if options[name] is not None]
    return metric + ":" + ",".join(quoted) if quoted else metric


def _score(specs: str | list[str], predictions: Items, references: Items | None, *, rows: bool = False) -> Report:
    with Scorer(specs, per_row=None if rows else False) as scorer:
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
    with Scorer(_spec("bleu", **options)) as scorer:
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
            with Scorer(_spec("bleu", max_ngram_order=longest, **options), per_row=False) as scorer:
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
    _refuse("bertscore", all_layers=all_layers, baseline_path=baseline_path, use_fast_tokenizer=use_fast_tokenizer)
    _refuse("bertscore", device=_is_not_cpu(device), idf=not isinstance(idf, bool))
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
    _refuse("perplexity", device=_is_not_cpu(device), max_length=max_length)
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


_METRICS: dict[str, Callable[..., Any]] = {
    "sacrebleu": _sacrebleu,
    "chrf": _chrf,
    "ter": _ter,
    "rouge": _rouge,
    "meteor": _meteor,
    "wer": _error_rate("wer"),
    "cer": _error_rate("cer"),
    "bertscore": _bertscore,
    "perplexity": _perplexity,
}
