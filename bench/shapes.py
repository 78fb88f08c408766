"""Seeded rows for sizes.py, in other shapes than those of inputs.py, which the code was tuned on."""

import json
import zipfile
from collections.abc import Iterable
from pathlib import Path
from random import Random
from typing import Any

Row = dict[str, Any]

SENTENCE = "so we try the other case and check each term again since that sum is even but wait then both roots fit"
WORDS = SENTENCE.split()
# Two ways to write one answer.
ANSWERS = (
    ("{a}", "{a}"),
    (r"\dfrac{{{a}}}{{{b}}}", "{a}/{b}"),
    (r"{a}\sqrt{{{b}}}", r"\sqrt{{{b}}} \cdot {a}"),
    ("(x + {a})(x - {b})", "x^2 + ({a} - {b})x - {a} \\cdot {b}"),
    (r"\left[-{a}, {b}\right)", r"-{a} \le x < {b}"),
    (r"{a}.5 \text{{ cm}}", "{a}.50"),
)


def prose(chance: Random, sentences: int) -> str:
    return "".join(f"{' '.join(chance.choices(WORDS, k=9))} $x^2 ≤ {n}$.\n" for n in range(sentences))


def solved(chance: Random, question: int, ending: str = r"So we get $\boxed{{{}}}$.") -> Row:
    """Three answers in ten are wrong."""
    written, gold = ANSWERS[question % len(ANSWERS)]
    a, b = 10 + question, 2 + question % 89
    answer = written.format(a=a + (chance.random() < 0.3) * chance.randint(1, 5), b=b)
    return {"id": question, "prediction": prose(chance, 6) + ending.format(answer), "reference": gold.format(a=a, b=b)}


def unboxed(chance: Random, number: int) -> Row:
    return solved(chance, number, "The answer is ${}$.")


def reasoned_chat(chance: Random, number: int) -> Row:
    """About 13 kB of reasoning comes before the reply."""
    row = solved(chance, number)
    reply = f"<think>{prose(chance, 10) * 25}</think>\n{row.pop('prediction')}"
    return row | {"messages": [{"role": "user", "content": "Solve it."}, {"role": "assistant", "content": reply}]}


def sampled(chance: Random, number: int) -> Row:
    return solved(chance, number // 64)


def tree(chance: Random, depth: int) -> object:
    if depth == 0:
        return chance.choice((chance.randrange(1000), round(chance.random(), 3), chance.choice(WORDS), None))
    below = [tree(chance, depth - 1), tree(chance, depth // 2), tree(chance, 0)]
    return below if depth % 3 == 0 else dict(zip(chance.sample(WORDS, 3), below, strict=True))


def deep_json(chance: Random, number: int) -> Row:
    """Eight levels and about 60 leaves, in a code block. Half have a wrong part."""
    gold = {"plan": tree(chance, 7), "notes": tree(chance, 2)}
    written = gold | {"notes": tree(chance, 2)} if number % 2 else gold
    return {"prediction": f"```json\n{json.dumps(written, indent=1)}\n```", "reference": gold}


def calls(chance: Random, number: int) -> Row:
    """Three calls, made in another order than expected."""
    gold = [{"name": name, "arguments": tree(chance, 2)} for name in chance.sample(WORDS, 3)]
    made = [call | {"arguments": json.dumps(call["arguments"])} for call in reversed(gold[number % 3 == 0 :])]
    return {"tool_calls": [{"type": "function", "function": call} for call in made], "expected_tool_calls": gold}


def labelled(chance: Random, _: int) -> Row:
    truth = int(450 * chance.random() ** 2)
    guess = truth if chance.random() < 0.7 else chance.randrange(460)
    return {"prediction": f"Topic_{guess}", "reference": f"topic_{truth}"}


def rated(chance: Random, number: int) -> Row:
    """Two scores and a person's rating of one hidden quality."""
    quality = chance.random()
    a, b, rating = (quality + chance.gauss(0, noise) for noise in (0.2, 0.3, 0.2))
    return {"id": number, "a": a, "b": round(b, 1), "rating": round(4 * rating), "topic": f"t{number % 50}"}


def write_inspect_log(path: Path, rows: Iterable[Row]) -> None:
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as log:
        for row in rows:
            scores = {"match": {"value": "C" if row["id"] % 3 else "I"}}
            events = [{"event": "model", "output": row["prediction"]}] * 10
            sample = {"id": row["id"], "epoch": 1, "target": row["reference"], "scores": scores, "events": events}
            log.writestr(f"samples/{row['id']}_epoch_1.json", json.dumps(sample))
        log.writestr("header.json", json.dumps({"status": "success"}))
