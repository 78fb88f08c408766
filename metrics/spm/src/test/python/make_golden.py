"""Trains tiny models, and writes the pieces that sentencepiece 0.2.3 gives for seeded odd lines."""

import io
import os
import random
from pathlib import Path
from urllib.parse import quote

import sentencepiece

RESOURCES = Path(__file__).resolve().parents[1] / "resources"
SENTENCES = [
    "The ferry leaves the north pier at nine every morning.",
    "Fog closed the port, and two boats waited outside until noon.",
    "Tickets cost 4.50 on Sundays... and 1000 on the 11th!",
    "Die Fähre fährt jeden Morgen um neun vom nördlichen Anleger ab.",
    "渡し船は毎朝九時に北の桟橋を出ます。",
    "배는 매일 아침 아홉 시에 떠납니다. 🚢",
]
ODD = [*" \t\n\0\u00a0\u200b\u2581\u3000\ufeff.0eЖ😀ﬁ①™´Ａ", "  ", "e\u0301", "ｶﾞ", "<sep>", "<s>", "<unk>", "ﬁn"]
SYMBOLS = ["<sep>", "ﬁn", "er"]
MODELS = {
    "unigram": {"user_defined_symbols": SYMBOLS},
    "unigram-suffix": {"treat_whitespace_as_suffix": True, "normalization_rule_name": "identity"},
    "bpe": {
        "model_type": "bpe",
        "add_dummy_prefix": False,
        "user_defined_symbols": SYMBOLS,
        "normalization_rule_tsv": "rules.tsv",
    },
    "bpe-bytes": {
        "model_type": "bpe",
        "byte_fallback": True,
        "vocab_size": 420,
        "remove_extra_whitespaces": False,
        "normalization_rule_name": "identity",
    },
    "char": {"model_type": "char", "normalization_rule_name": "identity"},
}


def train(options: dict[str, object]) -> bytes:
    model = io.BytesIO()
    options = {"vocab_size": 160, "hard_vocab_limit": False, "minloglevel": 2} | options
    sentencepiece.SentencePieceTrainer.train(sentence_iterator=iter(SENTENCES * 3), model_writer=model, **options)
    return model.getvalue()


def part(seeded: random.Random) -> str:
    if seeded.random() < 0.6:
        return seeded.choice(ODD) * seeded.choice([1, 1, 1, 3])
    sentence = seeded.choice(SENTENCES)
    start = seeded.randrange(len(sentence))
    return sentence[start : start + seeded.randrange(12)]


# A model records the path of its rules.
os.chdir(RESOURCES)
with (RESOURCES / "golden.csv").open("w") as golden:
    seeded = random.Random(5)
    for name, options in MODELS.items():
        model = train(options)
        (RESOURCES / f"{name}.model").write_bytes(model)
        processor = sentencepiece.SentencePieceProcessor(model_proto=model)
        for _ in range(0 if name == "char" else 100):
            line = "".join(part(seeded) for _ in range(seeded.randrange(7)))
            pieces = "/".join(processor.EncodeAsPieces(line))
            print(f'{name},"{quote(line)}","{quote(pieces)}"', file=golden)
