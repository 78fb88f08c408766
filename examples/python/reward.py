"""Two steps of TRL's GRPOTrainer on a CPU, rewarded for right answers to sums.

pip install trl
python examples/python/reward.py
"""

import tempfile

import assay
from datasets import Dataset
from trl import GRPOConfig, GRPOTrainer

SUMS = {"What is 2 + 2?": "4", "What is 1 + 1?": "2"}


def main() -> None:
    questions = Dataset.from_list(
        [{"prompt": [{"role": "user", "content": question}], "solution": answer} for question, answer in SUMS.items()]
    )
    with tempfile.TemporaryDirectory() as folder:
        trainer = GRPOTrainer(
            model="HuggingFaceTB/SmolLM2-135M-Instruct",
            reward_funcs=[assay.reward("math", references="solution")],
            train_dataset=questions,
            args=GRPOConfig(
                output_dir=folder,
                max_steps=2,
                per_device_train_batch_size=2,
                num_generations=2,
                max_completion_length=16,
                logging_steps=1,
                save_strategy="no",
                report_to="none",
                use_cpu=True,
                bf16=False,
            ),
        )
        trainer.train()
    for step in trainer.state.log_history[:-1]:
        print(f"step {step['step']}: mean reward {step['rewards/math/mean']}")


if __name__ == "__main__":
    main()
