"""Times Assay beside its peers, checks that the scores agree, and prints a Markdown table. Start it with bench/run."""

import argparse
import json
import math
import multiprocessing
import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from inputs import Inputs
from timing import Command, Timings, in_turns

ROOT = Path(__file__).resolve().parent.parent
ASSAY = ROOT / "assay"
SACREBLEU = Path(sys.executable).with_name("sacrebleu")
WARM = ("python-1", "python-1000", "pairwise")
ROUGE = "rouge:tokenize=ascii,stem=true"
BERTSCORE = "bertscore:model=roberta-base"
TEXT, ROWS, TREC = ("--predictions", "--references"), ("--",), ("--run", "--qrels")


@dataclass
class Match:
    """A peer, the spec that does the same work, and how far apart their scores may be, relative to their size."""

    peer: str
    spec: str
    tolerance: float = 1e-9
    mean_of_rows: bool = False


@dataclass
class Work:
    title: str
    flags: tuple[str, ...]
    files: Callable[[Inputs], tuple[Path, ...]]
    matches: list[Match]
    needs_model: bool = False


WORK = {
    "bleu": Work(
        "BLEU, 200,000 WMT rows",
        TEXT,
        lambda inputs: inputs.translations(200_000),
        [Match("sacrebleu-bleu", "bleu"), Match("bleuscore", "bleu")],
    ),
    "bleu-jsonl": Work(
        "BLEU, 200,000 WMT rows of JSON Lines",
        ROWS,
        lambda inputs: (inputs.translation_rows(200_000),),
        [Match("sacrebleu-rows", "bleu")],
    ),
    "rouge": Work(
        "ROUGE, 100,000 summaries",
        ROWS,
        lambda inputs: (inputs.summaries(100_000),),
        [
            Match("rouge-score", ROUGE),
            Match("rouge-score-rs", ROUGE),
            Match("rouge-rust", "rouge1:tokenize=ascii,rouge2:tokenize=ascii,rougeL:tokenize=ascii"),
        ],
    ),
    "chrf": Work(
        "chrF, 200,000 rows",
        TEXT,
        lambda inputs: inputs.translations(200_000),
        [Match("sacrebleu-chrf", "chrf"), Match("fastchrf", "chrf", mean_of_rows=True)],
    ),
    "ter": Work("TER, 20,000 rows", TEXT, lambda inputs: inputs.translations(20_000), [Match("sacrebleu-ter", "ter")]),
    "wer": Work("WER, 200,000 rows", TEXT, lambda inputs: inputs.translations(200_000), [Match("jiwer", "wer")]),
    "meteor": Work(
        "METEOR, 20,000 rows",
        TEXT,
        lambda inputs: inputs.translations(20_000, ("de-en",)),
        [Match("nltk", "meteor:tokenize=whitespace")],
    ),
    "japanese": Work(
        "Japanese BLEU, 200,000 rows",
        TEXT,
        lambda inputs: inputs.translations(200_000, ("en-ja",)),
        [Match("sacrebleu-ja", "bleu:tokenize=ja-mecab")],
    ),
    "ranking": Work(
        "MRR, MAP and nDCG@10, 5 million lines",
        TREC,
        lambda inputs: inputs.trec(5_000_000),
        [Match("pytrec_eval", "mrr,map,ndcg@10")],
    ),
    "start": Work("BLEU, one WMT test set", TEXT, Inputs.test_set, [Match("sacrebleu command", "bleu")]),
    "bertscore-100": Work(
        "BERTScore, 100 rows",
        TEXT,
        lambda inputs: inputs.translations(100, ("de-en",)),
        [Match("bert-score", BERTSCORE, 1e-5)],
        needs_model=True,
    ),
    "bertscore-2000": Work(
        "BERTScore, 2,000 rows",
        TEXT,
        lambda inputs: inputs.translations(2000, ("de-en",)),
        [Match("bert-score", BERTSCORE, 1e-5), Match("bert-score", BERTSCORE + ",quantize=int8", 5e-3)],
        needs_model=True,
    ),
    "perplexity": Work(
        "perplexity, 500 rows",
        TEXT[:1],
        lambda inputs: inputs.translations(500, ("de-en",))[:1],
        [Match("transformers", "perplexity:model=gpt2", 1e-4)],
        needs_model=True,
    ),
}


def assay(work: Work, files: tuple[Path, ...], *flags: str | Path) -> Command:
    named = (word for pair in zip(work.flags, files, strict=True) for word in pair)
    return [ASSAY, "score", "--format", "json", *flags, *named]


def peer(name: str, files: tuple[Path, ...]) -> Command:
    if name == "sacrebleu command":
        return [SACREBLEU, files[1], "-i", files[0], "--score-only", "--width", "12"]
    return [sys.executable, ROOT / "bench/peers.py", name, *files]


def row_scores(work: Work, files: tuple[Path, ...], spec: str, scratch: Path) -> list[float]:
    rows = scratch / "rows.jsonl"
    Timings(assay(work, files, "-m", spec + ",as=score", "--rows", rows)).run()
    with rows.open(encoding="utf-8") as file:
        return [json.loads(line)["score"] for line in file]


def agree(match: Match, ours: dict[str, float], theirs: Timings) -> bool:
    scores = json.loads(theirs.output)
    scores = scores if isinstance(scores, dict) else {match.spec: scores}
    same = scores.keys() == ours.keys() and all(
        math.isclose(ours[key], score, rel_tol=match.tolerance) for key, score in scores.items()
    )
    if not same:
        print(f"{match.peer} gives {scores}, but Assay gives {ours}.", file=sys.stderr)
    return same


def fetch_model(work: Work, files: tuple[Path, ...]) -> None:
    """Lets each side download what it needs, so that no timed run asks the hub for anything."""
    os.environ.pop("HF_HUB_OFFLINE", None)
    Timings(assay(work, files, "-m", work.matches[0].spec)).run()
    Timings(peer(work.matches[0].peer, files)).run()
    os.environ["HF_HUB_OFFLINE"] = "1"


def print_line(title: str, peer: str, same: bool, ours: Timings, theirs: Timings, floor: float | None) -> None:
    cells = (
        title,
        peer,
        theirs.ratio_to(ours) if same else "SCORES DIFFER",
        ours.summary(),
        theirs.summary(),
        "" if floor is None else f"{floor:.2g}",
        f"{len(ours.wall)} + {len(theirs.wall)}",
    )
    print("| " + " | ".join(cells) + " |", flush=True)


def seconds_to_read(files: Sequence[Path]) -> float:
    """The floor: no tool can score files in less time than it takes to read their bytes."""
    buffer = bytearray(1 << 16)
    start = time.perf_counter()
    for path in files:
        with path.open("rb", buffering=0) as file:
            while file.readinto(buffer):
                pass
    return time.perf_counter() - start


def measure(work: Work, inputs: Inputs, rounds: int, patience: float) -> bool:
    """Prints one line for each peer, and returns whether all scores agreed."""
    # A child's peak memory starts at its parent's, so the inputs are made elsewhere.
    maker = multiprocessing.get_context("fork").Process(target=work.files, args=(inputs,))
    maker.start()
    maker.join()
    files = work.files(inputs)
    ours = {match.spec: Timings(assay(work, files, "-m", match.spec)) for match in work.matches}
    theirs = {match.peer: Timings(peer(match.peer, files)) for match in work.matches}
    if work.needs_model:
        fetch_model(work, inputs.translations(1, ("de-en",))[: len(files)])
    in_turns([*ours.values(), *theirs.values()], rounds, patience)
    floor = None if work.needs_model else min(seconds_to_read(files) for _ in range(rounds))

    verdicts = []
    for match in work.matches:
        mine, other = ours[match.spec], theirs[match.peer]
        scores = {key: result["score"] for key, result in json.loads(mine.output)["metrics"].items()}
        if match.mean_of_rows:
            scores = {match.spec: statistics.fmean(row_scores(work, files, match.spec, inputs.work))}
        verdicts.append(agree(match, scores, other))
        print_line(f"{work.title}: `{match.spec}`", match.peer, verdicts[-1], mine, other, floor)
    return all(verdicts)


def measure_rank(inputs: Inputs, rounds: int, patience: float) -> bool:
    """sacreBLEU tests 14 pairs, each system against the first, and Assay all 105."""
    references, *systems = inputs.leaderboard(15)
    ours = Timings([ASSAY, "rank", *systems, "--references", references, "--format", "json", "-m", "bleu,chrf"])
    theirs = Timings([SACREBLEU, references, "-i", *systems, "-m", "bleu", "chrf", "--paired-ar", "--format", "json"])
    in_turns([ours, theirs], rounds, patience)
    scores = {system["name"]: system["metrics"] for system in json.loads(ours.output)["systems"]}
    same = all(
        math.isclose(scores[str(path)][key]["score"], system[name]["score"], rel_tol=1e-9)
        for path, system in zip(systems, json.loads(theirs.output), strict=True)
        for key, name in (("bleu", "BLEU"), ("chrf", "chrF2"))
    )
    print_line(
        "rank, 15 systems: `bleu,chrf`",
        "sacrebleu --paired-ar",
        same,
        ours,
        theirs,
        seconds_to_read([references, *systems]),
    )
    return same


def measure_any(name: str, inputs: Inputs, rounds: int, patience: float) -> bool:
    if name == "rank":
        return measure_rank(inputs, rounds, patience)
    if name in WARM:
        files = inputs.translations(200_000)
        return subprocess.call([sys.executable, ROOT / "bench/warm.py", name, str(rounds), *files]) == 0
    return measure(WORK[name], inputs, rounds, patience)


def main() -> int:
    names = [*WORK, "rank", *WARM]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="holds mt/en-de, mt/de-en, mt/en-ja, summ and trec/robust03")
    parser.add_argument("--only", default=",".join(names), help="some of: %(default)s")
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--patience", type=float, default=60, help="seconds after which a command is not run again")
    parser.add_argument("--work", type=Path, default=ROOT / ".build/bench", help="where the inputs go")
    options = parser.parse_args()
    unknown = set(options.only.split(",")) - set(names)
    if unknown:
        parser.error(f"--only does not know {', '.join(unknown)}; it takes {', '.join(names)}")
    inputs = Inputs(options.data.resolve(), options.work.resolve())
    print(f"{os.cpu_count()} cores. Each tool's cell is wall seconds / CPU seconds / peak MiB, as medians.\n")
    print("| work | peer | speed-up (range) | Assay | peer | floor, s | runs |\n" + "|---" * 7 + "|")
    # The first run may build Assay.
    Timings([ASSAY, "--version"]).run()
    verdicts = [measure_any(name, inputs, options.rounds, options.patience) for name in options.only.split(",")]
    return 0 if all(verdicts) else 1


if __name__ == "__main__":
    sys.exit(main())
