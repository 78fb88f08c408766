"""Writes the files that save_pretrained gives the tiny tokenizers, and the tokens of each once it is loaded again.

Run it from the repository's root, once under transformers 4 and once under 5:
python metrics/models/src/test/python/make_saved.py
"""

import json
import tempfile
from pathlib import Path
from typing import Any

import transformers as hf

MODULE = Path("metrics/models")
SETTINGS, DEFINITION = "tokenizer_config.json", "tokenizer.json"
TEXTS = ["The Café left", " the tide<s>turns </s> at  dawn\n今天"]
OPTIONS: list[dict[str, bool]] = [
    {},
    {"add_bos_token": False},
    {"add_bos_token": True},
    {"add_prefix_space": False},
    {"add_prefix_space": True, "legacy": False},
    {"add_prefix_space": True, "legacy": True},
]


def saved(name: str, options: dict[str, bool], version: str) -> dict[str, Any]:
    model = "src/test/resources/tiny/" + name
    with tempfile.TemporaryDirectory() as folder:
        hf.AutoTokenizer.from_pretrained(MODULE / model, **options).save_pretrained(folder)
        tokenizer = hf.AutoTokenizer.from_pretrained(folder)
        settings, definition = (json.loads(Path(folder, file).read_text()) for file in (SETTINGS, DEFINITION))
    # The vocabulary is the tiny model's own.
    del definition["model"]
    settings.pop("tokenizer_file", None)
    return {
        "name": f"saved by transformers {version} with {options}",
        "model": model,
        "replaces": SETTINGS,
        "edits": {SETTINGS: settings, DEFINITION: definition},
        "texts": TEXTS,
        "unframed": [tokenizer.encode(text, add_special_tokens=False) for text in TEXTS],
        "bos": tokenizer.bos_token,
        "adds_bos": tokenizer.encode("a")[0] == tokenizer.bos_token_id,
    }


def main() -> None:
    version = hf.__version__.split(".")[0]
    cases = [("llama2", options) for options in OPTIONS]
    cases += [(name, options) for name in ("mistral", "llama3", "gemma3") for options in OPTIONS[:3]]
    lines = [json.dumps(saved(name, options, version), ensure_ascii=False) + "\n" for name, options in cases]
    (MODULE / f"src/test/resources/saved-by-{version}.jsonl").write_text("".join(lines))


if __name__ == "__main__":
    main()
