"""One process of a peer, from file to score: python peers.py NAME FILE...

Each prints a JSON object of Assay's keys to its scores, and imports only what it needs.
"""

import json
import math
import sys
from collections.abc import Callable, Iterable
from functools import partial

Scores = dict[str, float]

ROUGE = ("rouge1", "rouge2", "rougeL", "rougeLsum")
# The fastest of 4, 8, 16 and 32 on two cores.
PERPLEXITY_BATCH = 16


def lines(path: str) -> list[str]:
    with open(path, encoding="utf-8", newline="\n") as file:
        return [line.rstrip() for line in file]


def summaries(path: str) -> tuple[list[str], list[str]]:
    with open(path, encoding="utf-8") as file:
        rows = [json.loads(line) for line in file]
    return [row["reference"] for row in rows], [row["prediction"] for row in rows]


def mean(values: Iterable[float]) -> float:
    values = list(values)
    return sum(values) / len(values)


def run_sacrebleu(key: str, predictions: str, references: str, **options: str) -> Scores:
    from sacrebleu import metrics

    metric = getattr(metrics, key.upper())(**options)
    return {key: metric.corpus_score(lines(predictions), [lines(references)]).score}


def run_sacrebleu_on_rows(path: str) -> Scores:
    from sacrebleu.metrics import BLEU

    references, predictions = summaries(path)
    return {"bleu": BLEU().corpus_score(predictions, [references]).score}


def run_bleuscore(predictions: str, references: str) -> Scores:
    import bleuscore

    result = bleuscore.compute(predictions=lines(predictions), references=[[text] for text in lines(references)])
    return {"bleu": 100 * result["bleu"]}


def run_fastchrf(predictions: str, references: str) -> Scores:
    """It has no corpus score, so this is the mean of the rows' scores."""
    from fastchrf import pairwise_chrf

    scores = pairwise_chrf([[text] for text in lines(predictions)], [[text] for text in lines(references)])
    return {"chrf": mean(row[0][0] for row in scores)}


def run_jiwer(predictions: str, references: str) -> Scores:
    import jiwer

    return {"wer": jiwer.wer(lines(references), lines(predictions))}


def run_werx(predictions: str, references: str) -> Scores:
    import werx

    return {"wer": werx.wer(lines(references), lines(predictions))}


def run_nltk(predictions: str, references: str) -> Scores:
    """On words between spaces, which spares NLTK its slow tokeniser."""
    from nltk.translate.meteor_score import meteor_score

    pairs = zip(lines(predictions), lines(references), strict=True)
    return {"meteor": mean(meteor_score([reference.split()], prediction.split()) for prediction, reference in pairs)}


def run_rouge_score(path: str) -> Scores:
    from rouge_score.rouge_scorer import RougeScorer

    rows = list(map(RougeScorer(ROUGE, use_stemmer=True).score, *summaries(path)))
    return {key: mean(row[key].fmeasure for row in rows) for key in ROUGE}


def run_rouge_score_rs(path: str) -> Scores:
    from rouge_score_rs.rouge_scorer import RougeScorer

    rows = RougeScorer(list(ROUGE), use_stemmer=True).score_batch(*summaries(path))
    return {key: mean(row[key].fmeasure for row in rows) for key in ROUGE}


def run_rouge_rust(path: str) -> Scores:
    import fast_rouge

    columns = fast_rouge.score_batch_flat(*summaries(path))
    return {key: mean(getattr(columns, key + "_fmeasure")) for key in ROUGE[:3]}


def run_pytrec_eval(run: str, qrels: str) -> Scores:
    import pytrec_eval

    with open(qrels, encoding="utf-8") as judgments, open(run, encoding="utf-8") as results:
        evaluator = pytrec_eval.RelevanceEvaluator(
            pytrec_eval.parse_qrel(judgments), {"recip_rank", "map", "ndcg_cut.10"}
        )
        queries = evaluator.evaluate(pytrec_eval.parse_run(results)).values()
    names = {"mrr": "recip_rank", "map": "map", "ndcg@10": "ndcg_cut_10"}
    return {key: mean(query[name] for query in queries) for key, name in names.items()}


def run_math_verify(path: str) -> Scores:
    from math_verify import parse, verify

    pairs = zip(*summaries(path), strict=True)
    return {"math": mean(verify(parse(f"${reference}$"), parse(prediction)) for reference, prediction in pairs)}


def run_scikit_learn(path: str) -> Scores:
    from sklearn.metrics import accuracy_score, f1_score

    truths, guesses = summaries(path)
    macro_f1 = f1_score(truths, guesses, labels=sorted(set(truths)), average="macro")
    return {"accuracy": accuracy_score(truths, guesses), "macro_f1": macro_f1}


def run_json_loads(path: str) -> Scores:
    """Only the match: it works out no F1."""
    with open(path, encoding="utf-8") as file:
        return {"json_match": mean(json.loads(row["prediction"]) == row["reference"] for row in map(json.loads, file))}


def run_bert_score(predictions: str, references: str) -> Scores:
    import bert_score

    _, _, f1 = bert_score.score(lines(predictions), lines(references), model_type="roberta-base")
    return {"bertscore": f1.double().mean().item()}


def run_transformers(predictions: str) -> Scores:
    """Batches of texts of like length, which is faster than evaluate's batches in file order."""
    import torch
    from transformers import AutoModelForCausalLM, AutoTokenizer

    tokenizer, model = AutoTokenizer.from_pretrained("gpt2"), AutoModelForCausalLM.from_pretrained("gpt2").eval()
    texts = sorted(([tokenizer.bos_token_id, *ids] for ids in tokenizer(lines(predictions)).input_ids), key=len)
    loss, tokens = 0.0, 0
    with torch.inference_mode():
        for start in range(0, len(texts), PERPLEXITY_BATCH):
            batch = texts[start : start + PERPLEXITY_BATCH]
            labels = torch.tensor([ids + [-100] * (len(batch[-1]) - len(ids)) for ids in batch])
            count = sum(len(ids) - 1 for ids in batch)
            loss += model(labels.clamp(min=0), labels=labels, use_cache=False).loss.item() * count
            tokens += count
    return {"perplexity": math.exp(loss / tokens)}


def run_entailment(path: str) -> Scores:
    from classifier_peers import ClassifierPeer

    scores = ClassifierPeer("MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli").entailment(
        list(map(json.loads, lines(path)))
    )
    return {"entailment": math.fsum(scores) / len(scores)}


PEERS: dict[str, Callable[..., Scores]] = {
    "sacrebleu-bleu": partial(run_sacrebleu, "bleu"),
    "sacrebleu-ja": partial(run_sacrebleu, "bleu", tokenize="ja-mecab"),
    "sacrebleu-rows": run_sacrebleu_on_rows,
    "sacrebleu-chrf": partial(run_sacrebleu, "chrf"),
    "sacrebleu-ter": partial(run_sacrebleu, "ter"),
    "bleuscore": run_bleuscore,
    "fastchrf": run_fastchrf,
    "jiwer": run_jiwer,
    "werx": run_werx,
    "nltk": run_nltk,
    "rouge-score": run_rouge_score,
    "rouge-score-rs": run_rouge_score_rs,
    "rouge-rust": run_rouge_rust,
    "pytrec_eval": run_pytrec_eval,
    "math-verify": run_math_verify,
    "scikit-learn": run_scikit_learn,
    "json.loads": run_json_loads,
    "bert-score": run_bert_score,
    "transformers": run_transformers,
    "transformers-nli": run_entailment,
}

if __name__ == "__main__":
    print(json.dumps(PEERS[sys.argv[1]](*sys.argv[2:])))
