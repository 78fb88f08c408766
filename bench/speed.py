"""Times Assay beside its peers, checks that the scores agree, and prints a Markdown table. Start it with bench/run."""

import argparse
import itertools
import json
import math
import multiprocessing
import os
import re
import statistics
import subprocess
import sys
from collections.abc import Callable
from dataclasses import dataclass
from importlib import metadata
from pathlib import Path

from floors import seconds_to_read
from inputs import Inputs
from timing import Command, Timings, in_turns

ROOT = Path(__file__).resolve().parent.parent
ASSAY = ROOT / "assay"
SACREBLEU = Path(sys.executable).with_name("sacrebleu")
FROM_PYTHON = ("python-1", "python-1000", "pairwise", "reward", "python-start")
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
    model: str | None = None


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
    "wer": Work(
        "WER, 200,000 rows",
        TEXT,
        lambda inputs: inputs.translations(200_000),
        [Match("jiwer", "wer:compat=jiwer"), Match("werx", "wer")],
    ),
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
    "math": Work(
        "maths, 20,000 worked answers",
        ROWS,
        lambda inputs: (inputs.worked_answers(20_000),),
        # Math-Verify rejects a few right answers, such as 10000 for 10{,}000.
        [Match("math-verify", "math", 0.02)],
    ),
    "labels": Work(
        "labels, 200,000 rows",
        ROWS,
        lambda inputs: (inputs.labels(200_000),),
        [Match("scikit-learn", "accuracy,macro_f1")],
    ),
    "json": Work(
        "JSON, 200,000 rows", ROWS, lambda inputs: (inputs.forms(200_000),), [Match("json.loads", "json_match")]
    ),
    "start": Work("BLEU, one WMT test set", TEXT, Inputs.test_set, [Match("sacrebleu command", "bleu")]),
    "bertscore-100": Work(
        "BERTScore, 100 rows",
        TEXT,
        lambda inputs: inputs.translations(100, ("de-en",)),
        [Match("bert-score", BERTSCORE, 1e-5)],
        model="roberta-base",
    ),
    "bertscore-2000": Work(
        "BERTScore, 2,000 rows",
        TEXT,
        lambda inputs: inputs.translations(2000, ("de-en",)),
        [Match("bert-score", BERTSCORE, 1e-5), Match("bert-score", BERTSCORE + ",quantize=int8", 5e-3)],
        model="roberta-base",
    ),
    "perplexity": Work(
        "perplexity, 500 rows",
        TEXT[:1],
        lambda inputs: inputs.translations(500, ("de-en",))[:1],
        [Match("transformers", "perplexity:model=gpt2", 1e-4)],
        model="gpt2",
    ),
    "entailment": Work(
        "entailment, 100 rows",
        ROWS,
        lambda inputs: (inputs.grounded(100),),
        [Match("transformers-nli", "entailment", 1e-4)],
        model="MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli",
    ),
}


@dataclass
class Plan:
    """How to time: `programs` has the builds of Assay, each under the words that end its lines' titles."""

    inputs: Inputs
    rounds: int
    patience: float
    programs: dict[str, Path]


def assay(work: Work, files: tuple[Path, ...], *flags: str | Path, program: Path = ASSAY) -> Command:
    named = (word for pair in zip(work.flags, files, strict=True) for word in pair)
    return [program, "score", "--format", "json", *flags, *named]


def peer(name: str, files: tuple[Path, ...]) -> Command:
    if name == "sacrebleu command":
        return [SACREBLEU, files[1], "-i", files[0], "--score-only", "--width", "12"]
    return [sys.executable, ROOT / "bench/peers.py", name, *files]


def row_scores(work: Work, files: tuple[Path, ...], spec: str, scratch: Path, program: Path) -> list[float]:
    rows = scratch / "rows.jsonl"
    Timings(assay(work, files, "-m", spec + ",as=score", "--rows", rows, program=program)).run()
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


def print_line(title: str, peer: str, same: bool, ours: Timings, theirs: Timings, floor: str) -> None:
    cells = (
        title,
        peer,
        theirs.ratio_to(ours) if same else "SCORES DIFFER",
        ours.summary(),
        theirs.summary(),
        floor,
        f"{len(ours.wall)} + {len(theirs.wall)}",
    )
    print("| " + " | ".join(cells) + " |", flush=True)


def floor_of(files: tuple[Path, ...], model: str | None = None) -> str:
    if model is None:
        return f"{seconds_to_read(files):.2g}"
    return subprocess.check_output([sys.executable, ROOT / "bench/floors.py", model, *files], text=True).strip()


def measure(work: Work, plan: Plan) -> bool:
    """Prints one line for each peer and build, and returns whether all scores agreed."""
    # A child's peak memory starts at its parent's, so the inputs are made elsewhere.
    maker = multiprocessing.get_context("fork").Process(target=work.files, args=(plan.inputs,))
    maker.start()
    maker.join()
    files = work.files(plan.inputs)
    # Every build runs a model with the same library.
    programs = {"": ASSAY} if work.model else plan.programs
    ours = {
        (match.spec, build): Timings(assay(work, files, "-m", match.spec, program=program))
        for match in work.matches
        for build, program in programs.items()
    }
    theirs = {match.peer: Timings(peer(match.peer, files)) for match in work.matches}
    if work.model:
        one_row = (plan.inputs.grounded(1),) if work.flags == ROWS else plan.inputs.translations(1, ("de-en",))
        fetch_model(work, one_row[: len(files)])
    in_turns([*ours.values(), *theirs.values()], plan.rounds, plan.patience)
    floor = floor_of(files, work.model)

    verdicts = []
    for match, build in itertools.product(work.matches, programs):
        mine, other = ours[match.spec, build], theirs[match.peer]
        scores = {key: result["score"] for key, result in json.loads(mine.output)["metrics"].items()}
        if match.mean_of_rows:
            rows = row_scores(work, files, match.spec, plan.inputs.work, programs[build])
            scores = {match.spec: statistics.fmean(rows)}
        verdicts.append(agree(match, scores, other))
        print_line(f"{work.title}: `{match.spec}`{build}", match.peer, verdicts[-1], mine, other, floor)
    return all(verdicts)


def measure_rank(plan: Plan) -> bool:
    """sacreBLEU tests 14 pairs, each system against the first, and Assay all 105."""
    references, *systems = files = plan.inputs.leaderboard(15)
    ours = {
        build: Timings([program, "rank", *systems, "--references", references, "--format", "json", "-m", "bleu,chrf"])
        for build, program in plan.programs.items()
    }
    theirs = Timings([SACREBLEU, references, "-i", *systems, "-m", "bleu", "chrf", "--paired-ar", "--format", "json"])
    in_turns([*ours.values(), theirs], plan.rounds, plan.patience)
    floor = floor_of(files)
    verdicts = []
    for build, mine in ours.items():
        scores = {system["name"]: system["metrics"] for system in json.loads(mine.output)["systems"]}
        same = all(
            math.isclose(scores[str(path)][key]["score"], system[name]["score"], rel_tol=1e-9)
            for path, system in zip(systems, json.loads(theirs.output), strict=True)
            for key, name in (("bleu", "BLEU"), ("chrf", "chrF2"))
        )
        verdicts.append(same)
        print_line(f"rank, 15 systems: `bleu,chrf`{build}", "sacrebleu --paired-ar", same, mine, theirs, floor)
    return all(verdicts)


def measure_any(name: str, plan: Plan) -> bool:
    if name == "rank":
        return measure_rank(plan)
    if name in FROM_PYTHON:
        folders = plan.inputs.data, plan.inputs.work
        return subprocess.call([sys.executable, ROOT / "bench/warm.py", name, str(plan.rounds), *folders]) == 0
    return measure(WORK[name], plan)


def peer_versions() -> list[str]:
    """Of the packages in requirements.txt, those that are installed."""
    wanted = re.findall(r"^[\w.-]+", (ROOT / "bench/requirements.txt").read_text(), re.MULTILINE)
    return [f"{name} {found.version}" for name in wanted for found in metadata.distributions(name=name)]


def main() -> int:
    names = [*WORK, "rank", *FROM_PYTHON]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="holds mt/en-de, mt/de-en, mt/en-ja, summ, math and trec/robust03")
    parser.add_argument("--only", default=",".join(names), help="some of: %(default)s")
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--patience", type=float, default=60, help="seconds after which a command is not run again")
    parser.add_argument("--work", type=Path, default=ROOT / ".build/bench", help="where the inputs go")
    parser.add_argument("--native", type=Path, help="a native executable to time as well")
    options = parser.parse_args()
    unknown = set(options.only.split(",")) - set(names)
    if unknown:
        parser.error(f"--only does not know {', '.join(unknown)}; it takes {', '.join(names)}")
    programs = {"": ASSAY} | ({", native": options.native.resolve()} if options.native else {})
    plan = Plan(Inputs(options.data.resolve(), options.work.resolve()), options.rounds, options.patience, programs)
    print(f"{os.cpu_count()} cores. Each tool's cell is wall seconds / CPU seconds / peak MiB, as medians.\n")
    print("The peers: " + ", ".join(peer_versions()) + ".\n")
    print("| work | peer | speed-up (range) | Assay | peer | floor, s | runs |\n" + "|---" * 7 + "|")
    # The first run may build Assay.
    Timings([ASSAY, "--version"]).run()
    verdicts = [measure_any(name, plan) for name in options.only.split(",")]
    return 0 if all(verdicts) else 1


if __name__ == "__main__":
    sys.exit(main())
