"""Writes golden.tsv and checksums.csv from NLTK's results.

pip install nltk==3.10.4
python -m nltk.downloader wordnet punkt_tab
"""

import zlib
from collections.abc import Iterable
from pathlib import Path

from nltk import NLTKWordTokenizer, word_tokenize
from nltk.corpus import wordnet
from nltk.translate.meteor_score import meteor_score

RESOURCES = Path(__file__).resolve().parents[1] / "resources"
PIECES = (RESOURCES / "pieces.txt").read_text("utf-8").replace("\\n", "\n").rstrip("\n").split("|")
ENDINGS = ("", "s", "es", "ed", "ing", "er", "est")


class Chance:
    """The same numbers as the Java class of this name."""

    def __init__(self, seed: int) -> None:
        self.state = seed

    def below(self, bound: int) -> int:
        self.state = (self.state * 6364136223846793005 + 1442695040888963407) % 2**64
        return (self.state >> 33) % bound

    def text(self, pieces: list[str], most: int, between: str) -> str:
        return between.join(pieces[self.below(len(pieces))] for _ in range(1 + self.below(most)))


def checksum(lines: Iterable[str]) -> int:
    return zlib.crc32("".join(line + "\n" for line in lines).encode())


def synonyms(form: str) -> list[str]:
    names = {lemma.name() for synset in wordnet.synsets(form) for lemma in synset.lemmas()}
    return sorted(name for name in names if "_" not in name and name == name.lower())


def write_checksums() -> None:
    with (RESOURCES / "checksums.csv").open("w") as file:
        for seed in range(20):
            chance = Chance(seed)
            lines = (" ".join(NLTKWordTokenizer().tokenize(chance.text(PIECES, 10, ""))) for _ in range(1000))
            print("tokens", seed, checksum(lines), sep=",", file=file)
        # Every lemma with each regular ending, and every irregular form.
        forms = {lemma + ending for lemma in wordnet.all_lemma_names() if "_" not in lemma for ending in ENDINGS}
        for part in "noun", "verb", "adj", "adv":
            forms |= {line.split()[0] for line in wordnet.raw(part + ".exc").splitlines()}
        print("synonyms", len(forms), checksum(" ".join(synonyms(form)) for form in sorted(forms)), sep=",", file=file)


def write_scores() -> None:
    path = RESOURCES / "golden.tsv"
    rows = [line.split("\t")[3:] for line in path.read_text("utf-8").splitlines()]
    with path.open("w", encoding="utf-8") as file:
        for texts in rows:
            plain = [text.replace("\\n", "\n") for text in texts]
            treebank, spaced = [word_tokenize(text) for text in plain], [text.split() for text in plain]
            scores = (
                meteor_score(treebank[1:], treebank[0]),
                meteor_score(spaced[1:], spaced[0]),
                meteor_score(treebank[1:], treebank[0], alpha=0.5, beta=0.2, gamma=0.9),
            )
            print(*scores, *texts, sep="\t", file=file)


write_checksums()
write_scores()
