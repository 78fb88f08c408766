"""Evaluates a small translation model with a Trainer whose compute_metrics calls Assay.

pip install 'transformers[torch]' datasets
python examples/python/trainer.py
"""

import tempfile

import assay
import numpy
from datasets import Dataset
from transformers import (
    AutoModelForSeq2SeqLM,
    AutoTokenizer,
    DataCollatorForSeq2Seq,
    EvalPrediction,
    Seq2SeqTrainer,
    Seq2SeqTrainingArguments,
)

MODEL = "google-t5/t5-small"
TRANSLATIONS = {
    "The ferry leaves the harbour at nine.": "Die Fähre verlässt den Hafen um neun Uhr.",
    "You can buy the tickets on board.": "Sie können die Fahrkarten an Bord kaufen.",
    "The weather will be better tomorrow.": "Das Wetter wird morgen besser sein.",
    "We are waiting for the last train.": "Wir warten auf den letzten Zug.",
}

tokenizer = AutoTokenizer.from_pretrained(MODEL)
scorer = assay.Scorer(["bleu", "chrf"])


def decode(ids: numpy.ndarray) -> list[str]:
    # The Trainer pads with -100, which is no token.
    return list(tokenizer.batch_decode(numpy.where(ids < 0, tokenizer.pad_token_id, ids), skip_special_tokens=True))


def compute_metrics(batch: EvalPrediction) -> dict[str, float]:
    return scorer.score(predictions=decode(batch.predictions), references=decode(batch.label_ids)).scores


if __name__ == "__main__":
    model = AutoModelForSeq2SeqLM.from_pretrained(MODEL)
    prompts = ["translate English to German: " + english for english in TRANSLATIONS]
    with tempfile.TemporaryDirectory() as folder:
        trainer = Seq2SeqTrainer(
            model,
            Seq2SeqTrainingArguments(folder, predict_with_generate=True, generation_max_length=40, report_to="none"),
            data_collator=DataCollatorForSeq2Seq(tokenizer, model),
            eval_dataset=Dataset.from_dict(tokenizer(prompts, text_target=list(TRANSLATIONS.values())).data),
            compute_metrics=compute_metrics,
        )
        print(trainer.evaluate())
