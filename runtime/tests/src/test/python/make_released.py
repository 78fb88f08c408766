"""Keeps what a release writes, in resources/released/VERSION, for later releases to open.

Run it in runtime/tests, with that release's wheel and its "models" extra installed:

    python src/test/python/make_released.py VERSION KEYWORD_COVERAGE_JAR

The jar is examples/plugin, built against that release. deploy/local/make_released.py keeps what the Lambda writes.
"""

import json
import os
import pickle
import random
import shutil
import sys
import threading
import warnings
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import assay

FOLDER = Path("src/test/resources/released", sys.argv[1]).resolve()
BERT = "../../metrics/bertscore/src/test/resources/tiny/bert"
GPT2 = "../../metrics/models/src/test/resources/tiny/gpt2"

# Each of the first ten pairs scores differently under another rule for normalising or for splitting words.
ANSWERS = [
    ("C#", "C++"),
    ("-5", "5"),
    ("3.5", "35"),
    ("", "A"),
    ("1/2", "12"),
    ("7.0", "7"),
    ("the ferry\tleaves at nine", "the ferry leaves at nine"),
    ("tickets are\u00a0sold on board", "tickets are sold on the pier"),
    ("refunds take\nfive days", "refunds take five working days"),
    ("x > 2", "x < 2"),
    ("The lamp on the north pier is out.", "The lamp on the south pier is out."),
    ("Herons wait in the reeds at dawn.", "At dawn, herons are waiting in the reeds."),
    ("Our baker opens before six.", "our baker opens before six"),
    ("Bring a coat; the deck is cold.", "The deck is cold, so bring a coat."),
]
CHINESE = [
    ("渡船 九点 从 北边 的 码头 出发", "渡船 九点 从 南边 的 码头 出发"),
    ("船票可以在船上买", "船票在船上也能买到"),
    ("退款需要五个工作日", "退款需要五个工作日"),
    ("甲板上很冷请带外套", "请带上外套因为甲板很冷"),
]
SUMS = [
    ("Two crates of nine make 18.", "18"),
    (r"The side is $5\sqrt{3}$.", r"$2\sqrt{3}$"),
    ("About 5 million fish.", "5"),
    ("It takes 1 1/2 hours.", "0.5"),
    ("I cannot tell.", "unknown"),
    ("It costs $1,250.50 in all.", "1250.5"),
]
THOUGHTS = [
    ("<think>North or south?</think>the north pier", "the north pier"),
    ("<think>Nine, less one.</think>eight", "eight"),
    ("<think>Still counting", "twelve"),
    ("at dawn", "at dawn"),
]

# For each sum of partial results: its rows, and its request.
PARTIALS = {
    "words": ("answers", {"metrics": "exact_match,token_f1,wer,cer,bleu,rougeL", "by": "topic", "ci": True}),
    "page": ("answers", {"metrics": "exact_match,wer,chrf", "by": "topic", "ci": True, "html": True}),
    "unnamed": ("answers", {}),
    "survey": ("answers", {"metrics": f"bertscore:model={BERT},layer=2,idf=true", "html": True}),
    "chinese": ("chinese", {"metrics": "bleu,chrf", "ci": True}),
    "extraction": (
        "sums",
        {"metrics": "numeric_match,exact_match", "extract": "last-number", "extract_references": "last-number"},
    ),
    "thoughts": ("thoughts", {"metrics": "exact_match,rouge1", "html": True}),
    "skipped": ("broken", {"metrics": "exact_match", "on_error": "skip", "fail_under": {"exact_match": 0.1}}),
}

LEXICAL = (
    "bleu,cer,chrf,exact_match,map,meteor,mrr,ndcg,perplexity,precision,recall,success,ter,token_f1,wer,"
    "rouge1,rouge2,rouge3,rouge4,rouge5,rouge6,rouge7,rouge8,rouge9,rougeL,rougeLsum,rougeS,rougeSU,rougeW"
)
SIGNATURES = {
    "answers": [
        LEXICAL,
        "wer:lowercase=true,as=lower_wer",
        "exact_match:normalize=none,as=strict",
        f"bertscore:model={BERT},layer=2",
        f"similarity:model={BERT}",
        f"perplexity:model={GPT2},as=gpt2",
    ],
    "chinese": ["bleu", "bleu:tokenize=zh,as=zh"],
    "numbers": ["numeric_match"],
}


def save(name, content):
    path = FOLDER / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())


def make_rows():
    dice = random.Random(2)
    pairs = {
        "answers": ANSWERS * 3,
        "chinese": CHINESE * 2,
        "sums": SUMS * 2,
        "thoughts": THOUGHTS * 2,
        "numbers": [("18", "18.0"), ("1,250", "1250"), ("3/4", "0.75"), ("7", "8")],
    }
    rows = {
        name: [{"id": f"q{i}", "topic": f"t{i % 3}", "prediction": p, "reference": r} for i, (p, r) in enumerate(each)]
        for name, each in pairs.items()
    }
    for row in rows["answers"]:
        row["logprobs"] = [-round(3 * dice.random(), 2) for _ in range(3)]
        row["ranking"], row["relevant"] = dice.sample("abcdef", 4), dice.sample("abcdef", 2)
    for name, each in rows.items():
        save(f"{name}.jsonl", "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in each))
    rows["broken"] = [row if i % 4 else {"id": row["id"]} for i, row in enumerate(rows["answers"][1:13], 1)]
    return rows


def keep_partials(name, rows, request):
    half = len(rows) // 2
    parts = [(rows[:half], 1), (rows[half:], half + 1)]
    scorer = assay.Scorer(**request)
    if name == "survey":
        survey = sum(scorer.survey(part, first_row=first) for part, first in parts)
        save(f"partials/{name}/survey.json", survey.data)
        scorer = assay.Scorer(**request, survey=survey)
    # As in a Spark job, the parts of "words" do not know where they start.
    tallies = [scorer.tally(part, first_row=None if name == "words" else first) for part, first in parts]
    for index, tally in enumerate(tallies):
        save(f"partials/{name}/tally-{index}.json", tally.data)
    report = scorer.report(sum(tallies))
    save(f"partials/{name}/request.json", json.dumps(request) + "\n")
    save(f"partials/{name}/report.json", report.to_json() + "\n")
    if name in ("words", "survey", "extraction"):
        save(f"pickles/{name}.pickle", pickle.dumps((scorer, tallies, report), protocol=4))


class Grader(BaseHTTPRequestHandler):
    """A proxy that answers for the judge. The cache is keyed by the judge's address, which so needs no port."""

    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        size = len(request["messages"][-1]["content"])
        content = json.dumps({"reason": f"The row has {size} characters.", "score": 1 + size % 5})
        reply = {
            "model": request["model"],
            "choices": [{"message": {"role": "assistant", "content": content}, "finish_reason": "stop"}],
            "usage": {"prompt_tokens": size, "completion_tokens": 12},
        }
        self.send_response(200)
        self.end_headers()
        self.wfile.write(json.dumps(reply).encode())


def keep_judge():
    proxy = HTTPServer(("127.0.0.1", 0), Grader)
    threading.Thread(target=proxy.serve_forever, daemon=True).start()
    os.environ.update(
        ASSAY_JUDGE_URL="http://judge.invalid/v1",
        ASSAY_JAVA_OPTS=f"-Dhttp.proxyHost=127.0.0.1 -Dhttp.proxyPort={proxy.server_port}",
        XDG_CACHE_HOME=str(FOLDER / "judge/cache"),
    )
    rows = [
        {"prompt": "What should I know?", "context": "Notes from the harbour.", "prediction": p, "reference": r}
        for p, r in ANSWERS[-2:]
    ]
    save("judge/rows.jsonl", "".join(json.dumps(row) + "\n" for row in rows))
    specs = [f"judge:model=grader,rubric={each},as={each}" for each in ("correctness", "faithfulness", "relevance")]
    report = assay.score(rows, metrics=[*specs, "judge:model=grader,criteria=Polite,as=criteria"])
    save("judge/report.json", report.to_json() + "\n")
    for other in (FOLDER / "judge/cache/assay").iterdir():
        if other.name != "judge":
            shutil.rmtree(other)


def main():
    warnings.simplefilter("ignore", assay.AssayWarning)
    rows = make_rows()
    for name, (source, request) in PARTIALS.items():
        keep_partials(name, rows[source], request)
    for source, specs in SIGNATURES.items():
        save(f"signatures/{source}.json", assay.score(rows[source], metrics=specs).to_json() + "\n")

    save("plugin/keyword-coverage.jar", Path(sys.argv[2]).read_bytes())
    save("plugin/rows.jsonl", Path("../../examples/plugin/answers.jsonl").read_bytes())
    options = {"metrics": "keyword_coverage", "by": "topic", "plugins": FOLDER / "plugin"}
    save("plugin/report.json", assay.score(FOLDER / "plugin/rows.jsonl", **options).to_json() + "\n")
    keep_judge()


main()
