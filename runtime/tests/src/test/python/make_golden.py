"""Writes golden/scores.jsonl from sacreBLEU 2.6.0, rouge-score 0.1.2 and pytrec-eval-terrier 0.5.11."""

import json
import statistics
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pytrec_eval
from rouge_score.rouge_scorer import RougeScorer
from sacrebleu import BLEU

GOLDEN = Path(__file__).parent.parent / "resources/golden"
Case = tuple[str, str, float, list[float]]


def read(name: str) -> list[dict[str, Any]]:
    return [json.loads(line) for line in (GOLDEN / name).read_text(encoding="utf-8").split("\n") if line]


def bleu_cases() -> Iterator[Case]:
    rows = read("texts.jsonl")
    streams = [[(row["references"] + [None])[i] for row in rows] for i in range(2)]
    choices = [{"tokenize": name} for name in ("13a", "intl", "zh", "char", "none")]
    choices += [{"lowercase": True}, {"max_ngram_order": 2}, {"max_ngram_order": 9, "tokenize": "char"}]
    choices += [{"smooth_method": name} for name in ("floor", "add-k", "none")]
    choices += [{"smooth_method": "floor", "smooth_value": 0.5}]
    for options in choices:
        options.setdefault("tokenize", "13a")
        spec = "bleu:" + ",".join(f"{name}={str(value).lower()}" for name, value in options.items())
        corpus = BLEU(**options).corpus_score([row["prediction"] for row in rows], streams).score
        sentence = BLEU(**options, effective_order=True).sentence_score
        yield "texts.jsonl", spec, corpus, [sentence(row["prediction"], row["references"]).score for row in rows]


def rouge_cases() -> Iterator[Case]:
    for stem in (False, True):
        for key in ("rouge1", "rouge2", "rouge3", "rougeL", "rougeLsum"):
            scorer = RougeScorer([key], use_stemmer=stem)
            rows = [scorer.score_multi(r["references"], r["prediction"])[key].fmeasure for r in read("texts.jsonl")]
            yield "texts.jsonl", f"{key}:tokenize=ascii,stem={str(stem).lower()}", statistics.fmean(rows), rows


def ranking_cases() -> Iterator[Case]:
    rows = read("rankings.jsonl")
    names = {"mrr": "recip_rank", "map": "map", "map@3": "map_cut.3", "ndcg": "ndcg", "ndcg@3": "ndcg_cut.3"}
    names |= {"precision": "set_P", "precision@5": "P.5", "recall@3": "recall.3", "success@1": "success.1"}
    for grade in (1, 2):
        for key, name in names.items():
            evaluator = pytrec_eval.RelevanceEvaluator({r["id"]: r["relevant"] for r in rows}, {name}, grade)
            by_id = evaluator.evaluate({row["id"]: row["scores"] for row in rows})
            scores = [by_id[row["id"]][name.replace(".", "_")] for row in rows]
            yield "rankings.jsonl", f"{key}:min_grade={grade}", statistics.fmean(scores), scores


with (GOLDEN / "scores.jsonl").open("w") as out:
    for case in (*bleu_cases(), *rouge_cases(), *ranking_cases()):
        out.write(json.dumps(dict(zip(("file", "spec", "score", "rows"), case, strict=True))) + "\n")
