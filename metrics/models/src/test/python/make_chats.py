"""Writes the prompts that transformers makes of tiny/mistral's template, and some chats' perplexities under SmolLM2.

Run it from the repository's root: python metrics/models/src/test/python/make_chats.py
"""

import json
import math
from pathlib import Path
from typing import Any

import torch
import transformers as hf

RESOURCES = Path("metrics/models/src/test/resources")
MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
Message = dict[str, Any]


def chat(*roles_and_texts: str) -> list[Message]:
    pairs = zip(roles_and_texts[::2], roles_and_texts[1::2], strict=True)
    return [{"role": role, "content": text} for role, text in pairs]


PARAMETERS = {"type": "object", "properties": {"port": {"type": "string"}}, "required": [], "strict": True}
TOOLS = [{"type": "function", "function": {"name": "tide", "description": 'It\'s "<é>"', "parameters": PARAMETERS}}]
CALL = {"id": "1", "type": "function", "function": {"name": "tide", "arguments": {"port": "Å\n", "day": None}}}
CHATS = [
    chat("user", "When does the ferry leave?", "assistant", "It leaves at nine."),
    chat("system", "You sell tickets.", "user", "Is {{ 1 + 1 }} the fare?\u00a0", "assistant", "False"),
    chat("user", "Hello", "assistant", "<think>\nhm\n</think>\n\nHi", "user", "Crêpes 🥞?", "assistant", "At pier 2."),
]
WITH_TOOLS = [*chat("user", "Tide?"), {"role": "assistant", "content": "", "tool_calls": [CALL]}, *chat("tool", "3 m")]


def prompts(tokenizer: Any) -> list[dict[str, Any]]:
    # Assay's clock stands still.
    template = (RESOURCES / "tiny/mistral/chat_template.jinja").read_text()
    template = template.replace("strftime_now('%d %b %Y')", "'26 Jul 2024'")
    records = []
    for messages, tools in [*((messages, []) for messages in CHATS), (WITH_TOOLS, TOOLS)]:
        text = tokenizer.apply_chat_template(
            messages, tools or None, chat_template=template, add_generation_prompt=bool(tools), tokenize=False
        )
        records.append({"messages": messages, "tools": tools, "text": text})
    return records


def score(tokenizer: Any, model: Any, messages: list[Message]) -> dict[str, Any]:
    prompt = tokenizer.apply_chat_template(messages[:-1], add_generation_prompt=True, return_dict=False)
    ids = torch.tensor([tokenizer.apply_chat_template(messages, continue_final_message=True, return_dict=False)])
    labels = ids.clone()
    labels[0, : len(prompt)] = -100
    loss = model(ids, labels=labels).loss.item()
    bits = loss * (ids.shape[1] - len(prompt)) / math.log(2)
    size = len(messages[-1]["content"].encode())
    return {"messages": messages, "perplexity": math.exp(loss), "bits_per_byte": bits / size}


def main() -> None:
    tokenizer = hf.AutoTokenizer.from_pretrained(MODEL)
    model = hf.AutoModelForCausalLM.from_pretrained(MODEL, dtype=torch.float32)
    scores = [score(tokenizer, model, messages) for messages in CHATS]
    for file, records in (("chat-prompts.jsonl", prompts(tokenizer)), ("chat-scores.jsonl", scores)):
        (RESOURCES / file).write_text("".join(json.dumps(record, ensure_ascii=False) + "\n" for record in records))


if __name__ == "__main__":
    main()
