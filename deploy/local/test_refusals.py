"""What would give a wrong score is refused, with the remedy as a member of the request."""

import pytest
from function import Function
from rows import PERFECT, THREE_QUARTERS, lines
from stack import INPUT, Json, Stack

GOLD = [{"id": f"q{number}", "reference": f"pier {number}"} for number in range(20)]
ANSWERS = [{"id": row["id"], "prediction": row["reference"]} for row in GOLD]


def score(stack: Stack, function: Function, rows: list[Json], gold: list[Json], **members: object) -> Json:
    stack.upload("refused/gold.jsonl", lines(*gold))
    stack.upload(
        "refused/assay.json", {"metrics": "exact_match", "references": f"s3://{INPUT}/refused/gold.jsonl", **members}
    )
    function.invoke(stack.upload("refused/a.jsonl", lines(*rows)))
    return stack.report("refused/a.jsonl")


def refusal(answer: Json) -> str:
    message = answer["error"]["message"]
    assert "--" not in message, "it advises a flag"
    return message


def test_an_unanswered_question(stack: Stack, function: Function) -> None:
    assert '"unanswered": "blank"' in refusal(score(stack, function, ANSWERS[:1], GOLD))
    assert score(stack, function, ANSWERS[:1], GOLD, unanswered="blank")["metrics"]["exact_match"]["score"] == 0.05


def test_a_gate_counts_the_rows_that_were_left_out(stack: Stack, function: Function) -> None:
    members = {"unanswered": "skip", "fail_under": {"exact_match": 0.9}}
    gates = score(stack, function, ANSWERS[:1], GOLD, **members)["gates"]
    assert [(gate["gate"], gate["passed"]) for gate in gates] == [("fail_under", True), ("max_lost", False)]
    assert all(gate["passed"] for gate in score(stack, function, ANSWERS[:1], GOLD, **members, max_lost=1)["gates"])


def test_ids_that_restart(stack: Stack, function: Function) -> None:
    rows, gold = ([row | {"id": number % 10} for number, row in enumerate(each)] for each in (ANSWERS, GOLD))
    assert '"match": "order"' in refusal(score(stack, function, rows, gold))
    assert score(stack, function, rows, gold, match="order")["metrics"]["exact_match"]["score"] == 1


def test_a_regression_gate_on_too_few_rows(function: Function) -> None:
    systems = [{"name": "old", "rows": [PERFECT]}, {"name": "new", "rows": [PERFECT | {"prediction": "a dog"}]}]
    answer = function.invoke({"systems": systems, "metrics": "exact_match", "fail_on_regression": True})
    assert '"max_drop"' in refusal(answer)


def test_where(function: Function) -> None:
    rows = [PERFECT | {"split": "dev"}, THREE_QUARTERS | {"split": "test"}]
    answer = function.invoke({"rows": rows, "metrics": "rouge1", "where": {"split": "test"}})
    assert (answer["rows"], answer["metrics"]["rouge1"]["score"]) == (1, 0.75)


@pytest.mark.parametrize("other, cause", [("_delta_log/0.json", "Delta"), ("a.jsonl.gz", "twice")])
def test_a_folder_whose_rows_would_count_twice(stack: Stack, function: Function, other: str, cause: str) -> None:
    for name in "a.jsonl", other:
        stack.upload(f"{cause}/{name}", lines(PERFECT))
    assert cause in refusal(function.invoke({"input": f"s3://{INPUT}/{cause}/", "metrics": "rouge1"}))
