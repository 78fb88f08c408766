"""Keeps what a release's Lambda writes, in released/VERSION, for test_released.py. Run it as local-test runs pytest:

.build/local-test/venv/bin/python deploy/local/make_released.py VERSION FUNCTION_ZIP
"""

import sys
import tempfile
from pathlib import Path

from rows import lines, parquet
from stack import HISTORY, INPUT, OUTPUT, UNVERSIONED, WORK, Stack

FOLDER = Path(__file__).with_name("released") / sys.argv[1]
# The first two pairs score differently under another rule for normalising or for splitting words.
PAIRS = [("C#", "C++"), ("the ferry\tleft", "the ferry left"), ("at nine", "at ten"), ("on board", "on board")]
ROWS = [{"id": i, "topic": f"t{i % 3}", "prediction": p, "reference": r} for i, (p, r) in enumerate(PAIRS * 15)]


def save(name: str, content: bytes) -> None:
    (FOLDER / name).parent.mkdir(parents=True, exist_ok=True)
    (FOLDER / name).write_bytes(content)


def keep_run(stack: Stack, name: str, body: bytes) -> None:
    """A bucket without versions pins a file by its digest, so a test can upload the same file again."""
    save(f"{name}/input", body)
    stack.upload(f"released/{name}", body, UNVERSIONED)
    before = set(stack.keys("", WORK))
    splitter = stack.function(name, Path(sys.argv[2]), ASSAY_FAN_OUT_BYTES="3000")
    request = {"input": f"s3://{UNVERSIONED}/released/{name}", "metrics": "exact_match,wer", "by": "topic", "ci": True}
    assert stack.run_machine(splitter, request) == "SUCCEEDED"
    for key in set(stack.keys("", WORK)) - before:
        save(f"{name}/work/{key.split('/', 1)[1]}", stack.read(key, WORK))
    save(f"{name}/report.json", stack.read(f"released/{name}/report.json"))


def keep_history(stack: Stack) -> None:
    request = {"metrics": "rouge1,chrf", "baseline": f"s3://{INPUT}/released/old.jsonl", "fail_under": {"rouge1": 0.9}}
    stack.upload("released/old.jsonl", lines(*(row | {"prediction": "at the ferry"} for row in ROWS)))
    stack.upload("released/assay.json", request)
    stack.deployed("pipeline", Path(sys.argv[2])).invoke(stack.upload("released/new.jsonl", lines(*ROWS)))
    save("history/report.json", stack.read("released/new.jsonl/report.json", OUTPUT))
    (key,) = stack.keys("", HISTORY)
    save(f"history/{key}", stack.read(key, HISTORY))


with tempfile.TemporaryDirectory() as scratch:
    stack = Stack(Path(scratch))
    try:
        stack.create()
        keep_run(stack, "rows.jsonl", lines(*ROWS))
        keep_run(stack, "rows.parquet", parquet(ROWS, row_group_size=10))
        keep_history(stack)
    finally:
        stack.close()
