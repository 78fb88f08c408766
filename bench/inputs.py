"""Makes large inputs from a small data folder. No two texts are equal, so that no cache can flatter a tool."""

import csv
import gzip
import itertools
import json
import random
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

Pair = tuple[str, str]

TAG_WORDS = 1500
RESULTS_PER_QUERY = 1000
# No abbreviation and no mark inside, so that no splitter would cut it.
PLAIN_SENTENCE = re.compile(r"[A-Z][\w ,']+ [a-z]{4,}\.")


def lines(path: Path) -> list[str]:
    return path.read_text(encoding="utf-8").rstrip("\n").split("\n")


def distinct(pairs: list[Pair], count: int, split: Callable[[str], Iterable[str]] = str.split) -> Iterator[Pair]:
    """Repeats the pairs, and ends each text with two common words that no other text ends with."""
    frequencies = Counter(word for _, text in pairs for word in split(text.lower()) if word.isalpha())
    words = [word for word, _ in frequencies.most_common(TAG_WORDS)]
    if len(words) ** 2 < 2 * count:
        raise SystemExit(f"The data has too few words to make {count} distinct rows.")
    tags = itertools.product(words, repeat=2)
    for prediction, reference in itertools.islice(itertools.cycle(pairs), count):
        yield " ".join((prediction, *next(tags))), " ".join((reference, *next(tags)))


def write_table(path: Path, rows: list[dict[str, str | int]]) -> None:
    """The name gives the format. Each writer keeps its defaults."""
    partial = path.with_name(path.name + ".partial")
    if path.suffix == ".parquet":
        import pyarrow.parquet

        pyarrow.parquet.write_table(pyarrow.Table.from_pylist(rows), partial)
    else:
        with (gzip.open if path.suffix == ".gz" else open)(partial, "wt", encoding="utf-8", newline="") as file:
            if path.suffix == ".csv":
                table = csv.DictWriter(file, rows[0].keys())
                table.writeheader()
                table.writerows(rows)
            else:
                file.writelines(json.dumps(row, ensure_ascii=False) + "\n" for row in rows)
    partial.replace(path)


class Inputs:
    """Each method returns the paths of an input, which it writes on first use."""

    def __init__(self, data: Path, work: Path) -> None:
        self.data, self.work = data, work
        work.mkdir(parents=True, exist_ok=True)

    def test_set(self) -> tuple[Path, Path]:
        folder = self.data / "mt/en-de"
        return self._systems(folder)[0], folder / "ref.A.txt"

    def translations(self, count: int, languages: tuple[str, ...] = ("en-de", "de-en")) -> tuple[Path, Path]:
        paths = tuple(self.work / f"{'+'.join(languages)}-{count}.{side}.txt" for side in ("hyp", "ref"))
        if not paths[1].exists():
            pairs = [
                pair
                for folder in (self.data / "mt" / language for language in languages)
                for system in self._systems(folder)
                for pair in zip(lines(system), lines(folder / "ref.A.txt"), strict=True)
            ]
            random.Random(0).shuffle(pairs)
            # Japanese has no spaces, so its characters stand in for words.
            rows = distinct(pairs, count, list if languages == ("en-ja",) else str.split)
            for path, texts in zip(paths, zip(*rows, strict=True), strict=True):
                self._write(path, iter(texts))
        return paths[0], paths[1]

    def leaderboard(self, count: int) -> tuple[Path, ...]:
        """A test set's references, and then systems that each mix the lines of the real ones."""
        folder = self.data / "mt/en-de"
        paths = [self.work / f"system-{number}.txt" for number in range(count)]
        for number, path in enumerate(paths):
            if not path.exists():
                outputs = [lines(system) for system in self._systems(folder)]
                chance = random.Random(number)
                weights = [chance.random() for _ in outputs]
                self._write(path, (chance.choices(texts, weights)[0] for texts in zip(*outputs, strict=True)))
        return folder / "ref.A.txt", *paths

    def translation_rows(self, count: int, extension: str = "jsonl") -> Path:
        path = self.work / f"translations-{count}.{extension}"
        if not path.exists():
            pairs = zip(*map(lines, self.translations(count)), strict=True)
            write_table(path, [{"prediction": prediction, "reference": reference} for prediction, reference in pairs])
        return path

    def shuffled_pair(self, count: int) -> tuple[Path, Path]:
        """Predictions as JSON Lines and references as CSV, with ids, each in an order of its own."""
        paths = self.work / f"predictions-{count}.jsonl", self.work / f"references-{count}.csv"
        for path, field, texts in zip(paths, ("prediction", "reference"), self.translations(count), strict=True):
            if not path.exists():
                rows = [{"id": number, field: text} for number, text in enumerate(lines(texts))]
                random.Random(field).shuffle(rows)
                write_table(path, rows)
        return paths

    def summaries(self, count: int) -> Path:
        path = self.work / f"summaries-{count}.jsonl"
        if not path.exists():
            rows = [json.loads(line) for file in sorted(self.data.glob("summ/*.jsonl")) for line in lines(file)]
            pairs = distinct([(row["prediction"], row["references"][0]) for row in rows], count)
            self._write(path, (json.dumps({"prediction": p, "reference": r}, ensure_ascii=False) for p, r in pairs))
        return path

    def grounded(self, count: int) -> Path:
        """Plain sentences, each with a context of 3 to 14 others, which fits the model whole."""
        path = self.work / f"grounded-{count}.jsonl"
        if not path.exists():
            references, outputs = (lines(self.data / "mt/de-en" / name) for name in ("ref.A.txt", "Online-A.txt"))
            rows = [
                {"prediction": output, "context": " ".join(" ".join(references[i : i + 3 + i % 12]).split()[:300])}
                for i, output in enumerate(outputs)
                if PLAIN_SENTENCE.fullmatch(output)
            ]
            self._write(path, (json.dumps(row, ensure_ascii=False) for row in rows[:count]))
        return path

    def worked_answers(self, count: int) -> Path:
        """Real solutions, each with its own opening. Their final answers repeat, which helps a tool that caches."""
        path = self.work / f"worked-{count}.jsonl"
        if not path.exists():
            rows = itertools.islice(itertools.cycle(map(json.loads, lines(self.data / "math/worked.jsonl"))), count)
            made = (
                {"prediction": f"Problem {number}. {row['prediction']}", "reference": row["reference"]}
                for number, row in enumerate(rows)
            )
            self._write(path, map(json.dumps, made))
        return path

    def labels(self, count: int) -> Path:
        """77 labels of uneven size, as in a set of intents. A fifth of the predictions are guesses."""
        path = self.work / f"labels-{count}.jsonl"
        if not path.exists():
            chance = random.Random(count)
            truths = (int(77 * chance.random() ** 2) for _ in range(count))
            pairs = ((truth if chance.random() < 0.8 else chance.randrange(78), truth) for truth in truths)
            self._write(path, (json.dumps({"prediction": f"intent {p}", "reference": f"intent {r}"}) for p, r in pairs))
        return path

    def forms(self, count: int) -> Path:
        """Small objects, with the prediction as a text. A quarter have one wrong value."""
        path = self.work / f"forms-{count}.jsonl"
        if not path.exists():
            forms = (
                {"n": n, "name": f"guest {n}", "stay": {"nights": n % 9, "rooms": ["a", "b"]}} for n in range(count)
            )
            made = (
                {"prediction": json.dumps(form | {"n": n + (n % 4 == 0)}), "reference": form}
                for n, form in enumerate(forms)
            )
            self._write(path, map(json.dumps, made))
        return path

    def trec(self, count: int) -> tuple[Path, Path]:
        """Every query has the judgments of a real one, and seeded scores for documents of the real collection."""
        run, qrels = self.work / f"run-{count}.txt", self.work / f"qrels-{count}.txt"
        if not run.exists():
            topics: dict[str, dict[str, str]] = {}
            for line in lines(self.data / "trec/robust03/qrels.txt"):
                topic, _, document, grade = line.split()
                topics.setdefault(topic, {})[document] = grade
            documents = sorted({document for judged in topics.values() for document in judged})
            queries = list(zip(range(count // RESULTS_PER_QUERY), itertools.cycle(topics.values())))
            self._write(qrels, (f"q{q} 0 {name} {grade}" for q, judged in queries for name, grade in judged.items()))
            self._write(run, (line for query, _ in queries for line in self._results(query, documents)))
        return run, qrels

    @staticmethod
    def _results(query: int, documents: list[str]) -> Iterator[str]:
        chance = random.Random(query)
        scores = sorted((chance.uniform(0, 40) for _ in range(RESULTS_PER_QUERY)), reverse=True)
        for rank, (document, score) in enumerate(zip(chance.sample(documents, len(scores)), scores, strict=True), 1):
            yield f"q{query} Q0 {document} {rank} {score:.4f} bench"

    @staticmethod
    def _systems(folder: Path) -> list[Path]:
        return [path for path in sorted(folder.glob("*.txt")) if not path.name.startswith("ref.")]

    @staticmethod
    def _write(path: Path, texts: Iterator[str]) -> None:
        partial = path.with_suffix(".partial")
        with partial.open("w", encoding="utf-8", newline="\n") as file:
            file.writelines(text + "\n" for text in texts)
        partial.replace(path)
