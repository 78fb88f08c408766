"""Writes the tiny checkpoints that are missing, and the scores that the Python tools give, for the model tests.

Run it from the repository's root: PYTHONPATH=bench python metrics/models/src/test/python/make_fixtures.py
"""

import json
import tempfile
from pathlib import Path

from model_checkpoints import make_checkpoint, recipes
from model_peers import BertScorePeer, Scores, perplexities, with_piece_model

DEBERTA = "cross-encoder/nli-deberta-v3-xsmall"
REAL_CAUSAL = ["distilgpt2", "EleutherAI/pythia-70m"]
PAIRS = [
    ("The ferry left the harbour before dawn.", ["The boat sailed from the port before sunrise."]),
    ("Rain is likely tomorrow.", ["Tomorrow it will probably rain.", "Expect showers.", "Rain is due."]),
    ("  The cafe\u0301 sells crêpes 🥞 and tea.\u00a0", ["The café serves pancakes 🥞,\nand coffee."]),
    ("오늘은 바람이 차다. 今天风很冷。", ["오늘 바람이 차갑다. 今天的风很凉。"]),
    ("Type <pad> or [SEP] or </s> here.", ["Write [CLS] and <mask> and <s> there."]),
    ("The keeper lit the lamp, and wrote the weather in the log. " * 45, ["The keeper kept a log of the weather."]),
]
TEXTS = [
    {"prediction": "The ferry left the harbour before dawn."},
    {"prediction": "Crêpes 🥞 cost 12.50 today.\n\n오늘은 바람이 차다."},
    {"prompt": "The capital of France is", "prediction": " Paris."},
    {"prompt": "The light", "prediction": "house stood on a rock."},
]
LONG_TEXT = " ".join(f"On day {day} the keeper counted {day * day % 17} ships." for day in range(1, 30))


def write(path: Path, records: list[dict]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(json.dumps(record, ensure_ascii=False) + "\n" for record in records), encoding="utf-8")


def main() -> None:
    causal, encoders = Path("metrics/models/src/test/resources"), Path("metrics/bertscore/src/test/resources")
    sentences = [text for prediction, references in PAIRS for text in [prediction, *references]]
    for name, recipe in recipes().items():
        folder = causal if recipe.kind.can_generate() else encoders
        make_checkpoint(folder / "tiny" / name, recipe, sentences)

    rows = [{"prediction": prediction, "references": references} for prediction, references in PAIRS]
    real = BertScorePeer("distilbert-base-uncased")
    golden: dict[str, Scores] = {
        "model=distilbert-base-uncased": real.greedy(rows),
        "model=distilbert-base-uncased,idf=true": real.greedy(rows, idf=True),
        "model=distilbert-base-uncased,rescale=true": real.greedy(rows, rescale=True),
        "model=distilbert-base-uncased,matching=one-to-one": real.one_to_one(rows),
    }
    with tempfile.TemporaryDirectory() as scratch:
        golden[f"model={DEBERTA},layer=10"] = BertScorePeer(with_piece_model(DEBERTA, Path(scratch)), layer=10).greedy(
            rows
        )
    debertas = [("deberta", 2), ("deberta-v2", 1), ("deberta-v2", 2), ("deberta-v3", 2)]
    for name, layer in (("bert", 0), ("bert", 2), ("roberta", 1), ("roberta", 2), *debertas):
        peer = BertScorePeer(str(encoders / "tiny" / name), layer=layer)
        golden[f"model=src/test/resources/tiny/{name},layer={layer}"] = peer.greedy(rows)
    write(encoders / "golden.jsonl", [{"options": key, "rows": rows, "scores": value} for key, value in golden.items()])

    records = []
    for name in (*REAL_CAUSAL, "gpt2", "qwen2", "llama3", "qwen3", "mistral", "gemma3", "gpt-neox"):
        tiny = name not in REAL_CAUSAL
        rows = [*TEXTS, {"prediction": LONG_TEXT}, {"prompt": LONG_TEXT, "prediction": " Then he slept."}]
        rows = rows if tiny else TEXTS
        model, path = (f"src/test/resources/tiny/{name}", str(causal / "tiny" / name)) if tiny else (name, name)
        for options, scores in ((",bos=true", {}), (",bos=false,stride=159", {"bos": False, "stride": 159})):
            records.append(
                {"options": f"model={model}{options}", "rows": rows, "scores": perplexities(path, rows, **scores)}
            )
    write(causal / "golden.jsonl", records)


if __name__ == "__main__":
    main()
