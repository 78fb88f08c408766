"""Writes the tiny classifiers that are missing, and the scores that transformers 5 gives.

Run it from the repository's root: PYTHONPATH=bench python metrics/classifier/src/test/python/make_fixtures.py
"""

import json
from pathlib import Path

import torch
import transformers as hf
from classifier_peers import ClassifierPeer, Row
from model_checkpoints import (
    DEBERTA,
    DEBERTA_V2,
    DEBERTA_V3,
    SIZES,
    Recipe,
    deberta_byte_pairs,
    deberta_pieces,
    make_checkpoint,
    plain_byte_pairs,
    word_pieces,
)

MODULE = Path("metrics/classifier")
TINY = "src/test/resources/tiny"
REAL = "cross-encoder/nli-deberta-v3-xsmall"
LOG = "The keeper lit the lamp, and wrote the weather in the log. " * 12
PAIRS = [
    ("The ferry left the harbour before dawn.", "The boat sailed."),
    ("  The café sells crêpes 🥞 and tea. ", "오늘은 바람이 차다."),
    ("Type <pad> or [SEP] or </s> here.", "Write [CLS] and <s> there."),
    ("Rain is due.", ""),
    (LOG, "He kept a log."),
    ("He kept a log.", LOG),
    (LOG, "Then " + LOG[:600]),
    (LOG[:600], "Then " + LOG),
]
SPLIT: list[Row] = [
    {"prediction": "The boat sailed.", "context": "The ferry left the harbour before dawn."},
    {"prediction": "Rain is due.\nThe café sells tea.\nIt is shut.", "context": ["It will rain.", "They sell tea."]},
]


def labels(*names: str) -> dict:
    return {"id2label": dict(enumerate(names))}


def recipes() -> dict[str, tuple[Recipe, str]]:
    """Each family's head, with the label to score. Between them they have each kind of output."""
    distil = {"vocab_size": 300, "dim": 16, "n_layers": 1, "n_heads": 4, "hidden_dim": 24}
    configs = {
        "bert": hf.BertConfig(**SIZES, num_labels=1),
        "distilbert": hf.DistilBertConfig(
            **distil, max_position_embeddings=160, **labels("rude", "toxic"), problem_type="multi_label_classification"
        ),
        "roberta": hf.RobertaConfig(**SIZES, **labels("CONTRADICTION", "NEUTRAL", "ENTAILMENT")),
        "deberta": hf.DebertaConfig(**DEBERTA, type_vocab_size=2, num_labels=1, problem_type="regression"),
        "deberta-v2": hf.DebertaV2Config(**DEBERTA_V2 | {"num_hidden_layers": 1}, pooler_hidden_act="tanh"),
        "deberta-v3": hf.DebertaV2Config(**DEBERTA_V3, **labels("entailment", "neutral", "contradiction")),
    }
    tokenizers = [word_pieces, word_pieces, plain_byte_pairs, deberta_byte_pairs, deberta_pieces, deberta_pieces]
    scored = ["LABEL_0", "toxic", "entailment", "LABEL_0", "LABEL_1", "neutral"]
    found = {}
    for (name, config), tokenizer, label in zip(configs.items(), tokenizers, scored, strict=True):
        settings: dict[str, object] = {"truncation_side": "left"} if name == "distilbert" else {}
        kind = hf.AutoModelForSequenceClassification.from_config
        found[name] = Recipe(kind, config, torch.float16, tokenizer, settings), label
    return found


def save(folder: Path, recipe: Recipe) -> None:
    make_checkpoint(folder, recipe, [text for pair in PAIRS for text in pair])
    if "deberta" in folder.name:
        # transformers 4 and 5 convert these vocabularies differently, and a tokenizer.json leaves no doubt.
        tokenizer = hf.AutoTokenizer.from_pretrained(folder)
        tokenizer.save_pretrained(folder)
        tokenizer.backend_tokenizer.save(str(folder / "tokenizer.json"), pretty=False)
        for name in ("spm.model", "vocab.json", "merges.txt"):
            (folder / name).unlink(missing_ok=True)


def main() -> None:
    rows = [{"prompt": first, "prediction": second} for first, second in PAIRS]
    golden = []
    for name, (recipe, label) in recipes().items():
        folder, model = MODULE / TINY / name, f"model={TINY}/{name}"
        if not folder.exists():
            save(folder, recipe)
        peer = ClassifierPeer(str(folder))
        for pair in ("none", "prompt"):
            golden.append((f"{model},label={label},pair={pair}", rows, peer.classifier(rows, label, pair)))
        if name in ("roberta", "deberta-v3"):
            golden.append((model, SPLIT, peer.entailment(SPLIT)))
            golden.append((f"{model},label={label},pair=context", SPLIT, peer.classifier(SPLIT, label, "context")))
    golden.append((f"model={REAL}", SPLIT, ClassifierPeer(REAL).entailment(SPLIT)))
    records = ({"options": options, "rows": rows, "scores": {"": scores}} for options, rows, scores in golden)
    text = "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in records)
    (MODULE / "src/test/resources/golden.jsonl").write_text(text, encoding="utf-8")


if __name__ == "__main__":
    main()
