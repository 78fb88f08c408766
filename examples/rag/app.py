"""A ferry help desk, as a RAG system too small to need a model. `python app.py` answers the test questions."""

import json
import re
from pathlib import Path

HERE = Path(__file__).parent
HANDBOOK: dict[str, str] = json.loads((HERE / "handbook.json").read_text(encoding="utf-8"))


def shared_words(question: str, text: str) -> int:
    stems = [
        {word[:4] for word in re.findall(r"[a-z]{3,}", each.lower())} - {"the", "are"} for each in (question, text)
    ]
    return len(stems[0] & stems[1])


def retrieve(question: str) -> list[str]:
    """Returns the ids of the three best passages."""
    return sorted(HANDBOOK, key=lambda passage: -shared_words(question, HANDBOOK[passage]))[:3]


def generate(question: str, passage: str) -> str:
    """Quotes the passage's best sentence. A real system would call a model here."""
    return max(re.split(r"(?<=\.) ", passage), key=lambda sentence: shared_words(question, sentence))


def answer_test_questions() -> list[dict[str, object]]:
    rows: list[dict[str, object]] = []
    for line in (HERE / "eval/gold.jsonl").read_text(encoding="utf-8").splitlines():
        case = json.loads(line)
        ranking = retrieve(case["question"])
        answer = generate(case["question"], HANDBOOK[ranking[0]])
        rows.append({"id": case["id"], "prediction": answer, "ranking": ranking})
    return rows


if __name__ == "__main__":
    for row in answer_test_questions():
        print(json.dumps(row))
