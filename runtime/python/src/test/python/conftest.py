import os
import random
from pathlib import Path

import assay
import pytest

os.environ.update(HF_HUB_OFFLINE="1", HF_HUB_DISABLE_TELEMETRY="1", OPT_OUT_TRACKING="true")

WORDS = (
    "the a ferry ferries left leaves leaving harbour pier at before after nine ten dawn tickets are sold on board "
    "refunds take five working days café Cards and cash, isn't (today) 4.50 well-known running"
)

# Each test with a cache folder of its own would leave a job behind. test_processes.py runs one in another process.
assay._archive.Archive.make_if_missing = lambda self: None


@pytest.fixture(scope="session")
def root():
    return Path(__file__).resolve().parents[5]


@pytest.fixture(scope="session")
def corpus():
    """Seeded predictions, and two lists of references that resemble them."""
    chance, words = random.Random(15), WORDS.split()

    def vary(sentence):
        changed = [word if chance.random() < 0.75 else chance.choice(words) for word in sentence]
        return " ".join(changed[: chance.randint(len(changed) - 3, len(changed))]) + "."

    sentences = [chance.choices(words, k=chance.randint(6, 20)) for _ in range(300)]
    return tuple([vary(sentence) for sentence in sentences] for _ in range(3))


@pytest.fixture(scope="session")
def rows(corpus):
    return [
        {"topic": "abc"[index % 3], "prediction": prediction, "references": [first, second]}
        for index, (prediction, first, second) in enumerate(zip(*corpus, strict=True))
    ]
