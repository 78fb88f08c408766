"""A reward function for reinforcement learning, in the form that TRL's GRPOTrainer takes as reward_funcs.

python examples/python/reward.py
"""

import assay

# Opened once. It can be pickled, so a trainer may send it to other processes.
scorer = assay.Scorer("rougeL:stem=true")


def rouge_reward(completions: list[str], reference: list[str], **other_columns: object) -> list[float]:
    """Takes a batch of completions, and the data set's column "reference" with an item for each."""
    return scorer(completions, reference)


if __name__ == "__main__":
    samples = ["The ferry leaves at nine.", "Ferries leave at nine from pier 4.", "Ask at the desk."]
    rewards = rouge_reward(samples, ["The ferry leaves from pier 4 at nine."] * len(samples))
    for sample, reward in zip(samples, rewards, strict=True):
        print(f"{reward:.3f}  {sample}")
