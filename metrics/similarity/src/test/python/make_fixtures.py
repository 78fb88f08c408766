"""Writes the scores that sentence-transformers gives, for a real model and for a tiny one under each setting.

Run it from the repository's root: PYTHONPATH=bench python metrics/similarity/src/test/python/make_fixtures.py
"""

import json
import shutil
import tempfile
from pathlib import Path

from model_peers import similarities
from sentence_transformers import SentenceTransformer

RESOURCES = Path("metrics/similarity/src/test/resources")
TINY = Path("metrics/bertscore/src/test/resources/tiny/bert")
REAL = "sentence-transformers/all-MiniLM-L6-v2"
ROWS = [
    {"prediction": "The ferry left.", "references": ["Rain is due tomorrow.", "The boat sailed."]},
    {"prediction": " Crêpes 🥞\n", "references": ["Tea"]},
    {"prediction": "", "references": ["a calm sea"]},
]
LONG_ROW = {"prediction": "The keeper lit the lamp. " * 45 + "Then it rained. " * 20, "references": ["It rained."]}


def files(pooling, transformer=None, whole=None):
    kinds = {"Transformer": "", "Pooling": "1_Pooling", "Normalize": "2_Normalize"}
    modules = [
        {"name": kind, "path": path, "type": f"sentence_transformers.models.{kind}"} for kind, path in kinds.items()
    ]
    return {
        "modules.json": modules,
        "1_Pooling/config.json": {"word_embedding_dimension": 16} | pooling,
        "sentence_bert_config.json": transformer or {"max_seq_length": 100},
        "config_sentence_transformers.json": whole or {"__version__": {}},
    }


PROMPT = {"prompts": {"query": "find: "}, "default_prompt_name": "query"}
VARIANTS = {
    "a plain encoder": {},
    "cls": files({"pooling_mode_cls_token": True, "pooling_mode_mean_tokens": False}),
    "two flags": files({"pooling_mode_max_tokens": True, "pooling_mode_mean_sqrt_len_tokens": True}),
    "weighted mean": files({"pooling_mode": "weightedmean"}),
    "a list, cut short": files({"pooling_mode": ["lasttoken", "mean"]}, whole={"truncate_dim": 20}),
    "short and lower case": files({}, {"max_seq_length": 8, "do_lower_case": True}),
    "a prompt": files({}, whole=PROMPT),
    "a prompt that is not pooled": files({"include_prompt": False}, whole=PROMPT),
}


def vary(name, added, folder):
    shutil.copytree(TINY, folder)
    for file, content in added.items():
        (folder / file).parent.mkdir(exist_ok=True)
        (folder / file).write_text(json.dumps(content))
    return {"name": name, "files": added, "rows": ROWS, "scores": similarities(str(folder), ROWS)[""]}


def main():
    with tempfile.TemporaryDirectory() as scratch:
        saved = Path(scratch) / "saved"
        SentenceTransformer(str(TINY)).save(str(saved))
        variants = VARIANTS | {"as saved today": {file: json.loads((saved / file).read_text()) for file in files({})}}
        records = [vary(name, added, Path(scratch) / str(i)) for i, (name, added) in enumerate(variants.items())]
    (RESOURCES / "variants.jsonl").write_text("".join(json.dumps(record) + "\n" for record in records))
    rows = [*ROWS, LONG_ROW]
    golden = {"options": f"model={REAL}", "rows": rows, "scores": similarities(REAL, rows)}
    (RESOURCES / "golden.jsonl").write_text(json.dumps(golden) + "\n")


if __name__ == "__main__":
    main()
