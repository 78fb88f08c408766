"""Checks Assay's model metrics, row by row, against bert-score, sentence-transformers and transformers.

    .build/bench/env/bin/python bench/compare_models.py DATA --work /tmp/agreement

DATA holds mt/de-en, mt/en-ko, mt/en-zh and summ/summeval.jsonl.
"""

import functools
import json
import sys
from collections.abc import Iterator
from pathlib import Path

from agreement import Case, Row, main
from inputs import lines
from model_checkpoints import make_checkpoint, recipes
from model_peers import BertScorePeer, perplexities, similarities, with_piece_model
from transformers import AutoTokenizer

ENGLISH_ENCODERS = ["bert-base-uncased", "distilbert-base-uncased", "roberta-base", "xlm-roberta-base"]
SENTENCE_MODELS = ["all-MiniLM-L6-v2", "paraphrase-multilingual-MiniLM-L12-v2"]
DEBERTA = "cross-encoder/nli-deberta-v3-xsmall"
CONTEXTS = {
    "distilgpt2": 1024,
    "gpt2": 1024,
    "EleutherAI/pythia-70m": 2048,
    "HuggingFaceTB/SmolLM2-135M-Instruct": 8192,
}


def translations(folder: Path, system: str, count: int) -> list[Row]:
    pairs = zip(lines(folder / system), lines(folder / "ref.A.txt"), strict=True)
    return [{"prediction": prediction, "references": [reference]} for prediction, reference in pairs][:count]


def bertscore_case(name: str, model: str, lang: str, rows: list[Row], layer: int | None = None) -> Case:
    peer = functools.cache(lambda: BertScorePeer(model, lang, layer))
    spec = f"bertscore:model={model},lang={lang}" + ("" if layer is None else f",layer={layer}")
    peers = {spec: lambda: peer().greedy(rows), spec + ",idf=true": lambda: peer().greedy(rows, idf=True)}
    if layer is None and lang != "ko":
        peers[spec + ",rescale=true"] = lambda: peer().greedy(rows, rescale=True)
        peers[spec + ",idf=true,rescale=true"] = lambda: peer().greedy(rows, idf=True, rescale=True)
    if "distilbert" in model:
        peers[spec + ",matching=one-to-one"] = lambda: peer().one_to_one(rows)
    if model == "roberta-base":
        peers[spec + ",quantize=int8"] = lambda: peer().greedy(rows)
    return Case(name, rows, peers)


def deberta_case(name: str, rows: list[Row], work: Path) -> Case:
    peer = functools.cache(lambda: BertScorePeer(with_piece_model(DEBERTA, work / "deberta"), layer=10))
    spec = f"bertscore:model={DEBERTA},layer=10"
    return Case(
        name, rows, {spec: lambda: peer().greedy(rows), spec + ",idf=true": lambda: peer().greedy(rows, idf=True)}
    )


def perplexity_case(name: str, model: str, rows: list[Row], stride: int | None = None) -> Case:
    spec = f"perplexity:model={model},bos=true" + (f",stride={stride}" if stride else "")
    peers = {spec: lambda: perplexities(model, rows, stride=stride)}
    if name == "distilgpt2":
        peers[spec.replace("bos=true", "bos=false")] = lambda: perplexities(model, rows, bos=False)
    return Case(name, rows, peers)


def cases(data: Path, work: Path) -> Iterator[Case]:
    sentences = lines(data / "mt/de-en/ref.A.txt")
    summaries = [json.loads(line) for line in lines(data / "summ/summeval.jsonl")][:3]
    english = translations(data / "mt/de-en", "Online-A.txt", 196)
    english += [{"prediction": row["prediction"], "references": row["references"][:3]} for row in summaries]
    english.append({"prediction": " ".join(sentences[:90]), "references": [" ".join(sentences[5:95])]})
    for model in ENGLISH_ENCODERS:
        yield bertscore_case(model, model, "en", english)
    yield deberta_case("deberta-v3-xsmall", english, work)
    yield deberta_case("deberta-v3-xsmall-zh", translations(data / "mt/en-zh", "GPT4-5shot.txt", 50), work)
    for lang, system in (("ko", "deepl.txt"), ("zh", "GPT4-5shot.txt")):
        rows = translations(data / f"mt/en-{lang}", system, 200)
        yield bertscore_case(f"multilingual-{lang}", "bert-base-multilingual-cased", lang, rows)
    mixed = english[:130] + english[-10:]
    for lang, system in (("ko", "deepl.txt"), ("zh", "GPT4-5shot.txt")):
        mixed += translations(data / f"mt/en-{lang}", system, 25)
    mixed += [
        {"prediction": " ".join(sentences[i : i + 4 * i]), "references": [" ".join(sentences[: 3 * i])]}
        for i in range(1, 11)
    ]
    for model in (f"sentence-transformers/{name}" for name in SENTENCE_MODELS):
        peer = functools.partial(similarities, model, mixed)
        yield Case(f"similarity-{Path(model).name}", mixed, {f"similarity:model={model}": peer})

    texts = [{"prediction": row["prediction"]} for row in english[:190]]
    texts += [{"prompt": sentences[i], "prediction": " " + sentences[i + 1]} for i in range(10)]
    for name, recipe in recipes().items():
        folder = work / "tiny" / name
        make_checkpoint(folder, recipe, sentences[:200])
        if recipe.kind.can_generate():
            yield perplexity_case(f"tiny-{name}", str(folder), [*texts, english[-1]])
        else:
            yield bertscore_case(f"tiny-{name}", str(folder), "en", english, layer=2)
    for model in CONTEXTS:
        yield perplexity_case(Path(model).name, model, texts)
    for model, context in CONTEXTS.items():
        tokenizer = AutoTokenizer.from_pretrained(model)
        long_text = tokenizer.decode(tokenizer.encode(" ".join(sentences), verbose=False)[: 3 * context])
        # Overlapping windows of 8,192 tokens would add minutes, and the smaller models already cover overlap.
        stride = context - 1 if context > 2048 else None
        yield perplexity_case(Path(model).name + "-long", model, [{"prediction": long_text}], stride)


if __name__ == "__main__":
    sys.exit(main(__doc__, cases))
