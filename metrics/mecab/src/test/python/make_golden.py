"""Writes golden.csv: a checksum of sacreBLEU's tokens for each 100 of the lines that OddLines.java makes.

pip install 'sacrebleu[ja,ko]==2.6.0'
"""

import zlib
from pathlib import Path

from sacrebleu.tokenizers.tokenizer_ja_mecab import TokenizerJaMecab
from sacrebleu.tokenizers.tokenizer_ko_mecab import TokenizerKoMecab

RESOURCES = Path(__file__).resolve().parents[1] / "resources"
PIECES = (RESOURCES / "pieces.txt").read_text("utf-8").splitlines()


class OddLines:
    """The same lines as the Java class of this name."""

    def __init__(self, seed: int) -> None:
        self.state = seed

    def below(self, bound: int) -> int:
        self.state = (self.state * 6364136223846793005 + 1442695040888963407) % 2**64
        return (self.state >> 33) % bound

    def piece(self) -> str:
        piece = PIECES[self.below(len(PIECES))]
        if not piece.startswith("U+"):
            return piece
        first, last = (int(end, 16) for end in piece[2:].split("-"))
        length = 1 + self.below(60 if self.below(8) == 0 else 4)
        return "".join(chr(first + self.below(last + 1 - first)) for _ in range(length))

    def line(self) -> str:
        return "".join(self.piece() for _ in range(1 + self.below(12)))


with (RESOURCES / "golden.csv").open("w") as golden:
    for name, tokenize in ("ja-mecab", TokenizerJaMecab()), ("ko-mecab", TokenizerKoMecab()):
        for seed in range(50):
            lines = OddLines(seed)
            tokens = "".join(" ".join(tokenize(lines.line()).split()) + "\n" for _ in range(100))
            print(name, seed, zlib.crc32(tokens.encode()), sep=",", file=golden)
