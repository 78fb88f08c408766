"""Saves a small log with Inspect's mock model, for InspectLogTest. Needs inspect-ai; the log is from 0.3.299."""

import random
import shutil
import tempfile
from pathlib import Path

import inspect_ai
from inspect_ai.dataset import Sample
from inspect_ai.model import ChatMessage, ModelOutput, ModelUsage, get_model
from inspect_ai.scorer import includes
from inspect_ai.solver import generate

OUT = Path(__file__).resolve().parents[1] / "resources" / "saved" / "inspect.eval"
LUCK = random.Random(3)


def answer(messages: list[ChatMessage], *_: object) -> ModelOutput:
    double = 2 * int(messages[-1].text.split()[2])
    output = ModelOutput.from_content("mockllm/model", f"That makes {double if LUCK.random() < 0.6 else double + 1}.")
    output.usage = ModelUsage(input_tokens=5, output_tokens=4, total_tokens=9)
    return output


def main() -> None:
    samples = [
        Sample(f"What is {n} doubled?", id=n - 10, target=str(2 * n), metadata={"parity": "odd" if n % 2 else "even"})
        for n in (11, 12, 13)
    ]
    task = inspect_ai.Task(name="doubling", dataset=samples, solver=generate(), scorer=includes(), epochs=2)
    with tempfile.TemporaryDirectory() as folder:
        model = get_model("mockllm/model", custom_outputs=answer)
        shutil.copy(inspect_ai.eval(task, model=model, log_dir=folder, display="none")[0].location, OUT)


if __name__ == "__main__":
    main()
