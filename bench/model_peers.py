"""Row scores from bert-score and transformers, and small random checkpoints for what no real model covers."""

import json
import math
from pathlib import Path
from typing import Any

import numpy as np
import tokenizers
import torch
import transformers as hf
from bert_score import BERTScorer
from bert_score.utils import sent_encode
from scipy.optimize import linear_sum_assignment

Row = dict[str, Any]
Scores = dict[str, list[float]]


class BertScorePeer:
    """bert-score on one model. Forward passes are remembered, so each further option costs only the matching."""

    def __init__(self, model: str, lang: str = "en", layer: int | None = None) -> None:
        self.scorer = BERTScorer(model_type=model, lang=lang, num_layers=layer, batch_size=8)
        forward, seen = self.scorer._model.forward, {}

        def remembered(ids: torch.Tensor, **options: object) -> tuple[torch.Tensor]:
            key = str(ids.tolist())
            if key not in seen:
                seen[key] = forward(ids, **options)[0]
            return (seen[key].clone(),)

        self.scorer._model.forward = remembered

    def greedy(self, rows: list[Row], idf: bool = False, rescale: bool = False) -> Scores:
        self.scorer._idf, self.scorer._rescale_with_baseline = idf, rescale
        if idf:
            self.scorer._idf_dict = None
            self.scorer.compute_idf([text for row in rows for text in row["references"]])
        scores = self.scorer.score([row["prediction"] for row in rows], [row["references"] for row in rows])
        return dict(zip((".precision", ".recall", ""), (part.tolist() for part in scores), strict=True))

    def one_to_one(self, rows: list[Row]) -> Scores:
        """SciPy's optimal assignment on the cosines of bert-score's own vectors."""
        best = []
        for row in rows:
            prediction, matches = self._vectors(row["prediction"]), []
            for reference in row["references"]:
                cosines = prediction @ self._vectors(reference).T
                total = cosines[linear_sum_assignment(cosines, maximize=True)].sum()
                precision, recall = total / cosines.shape[0], total / cosines.shape[1]
                matches.append((precision, recall, 2 * precision * recall / (precision + recall)))
            best.append(np.max(matches, axis=0))
        return dict(zip((".precision", ".recall", ""), np.transpose(best).tolist(), strict=True))

    @torch.no_grad()
    def _vectors(self, text: str) -> np.ndarray:
        ids = sent_encode(self.scorer._tokenizer, text)
        vectors = self.scorer._model(torch.tensor([ids]))[0][0]
        ordinary = [token not in (ids[0], ids[-1]) for token in ids]
        return torch.nn.functional.normalize(vectors, dim=1)[ordinary].double().numpy()


@torch.no_grad()
def perplexities(name: str, rows: list[Row], bos: bool = True, stride: int | None = None) -> Scores:
    """The sliding window of transformers' perplexity guide, in fp32, with BOS at the start of each window."""
    tokenizer = hf.AutoTokenizer.from_pretrained(name)
    # transformers 4 heeds this GPT-2 setting only in its eager attention.
    eager = getattr(hf.AutoConfig.from_pretrained(name), "scale_attn_by_inverse_layer_idx", False)
    attention = "eager" if eager else "sdpa"
    model = hf.AutoModelForCausalLM.from_pretrained(name, dtype=torch.float32, attn_implementation=attention).eval()
    context = model.config.max_position_embeddings
    opening = [tokenizer.bos_token_id] if bos and tokenizer.bos_token_id is not None else []
    scores: Scores = {"": [], ".tokens": [], ".bits_per_byte": []}
    for row in rows:
        prompt, text = (
            tokenizer.encode(row.get(key, ""), add_special_tokens=False) for key in ("prompt", "prediction")
        )
        ids, done, loss, count = prompt + text, len(prompt), 0.0, 0
        for start in range(0, len(ids), stride or context // 2):
            end = min(start + context - len(opening), len(ids))
            if end > done:
                window = torch.tensor([opening + ids[start:end]])
                labels = window.clone()
                labels[0, : -(end - done)] = -100
                scored = int((labels[0, 1:] != -100).sum())
                loss += model(window, labels=labels, use_cache=False).loss.item() * scored
                count, done = count + scored, end
        scores[""].append(math.exp(loss / count))
        scores[".tokens"].append(count)
        scores[".bits_per_byte"].append(loss / math.log(2) / len(row["prediction"].encode()))
    return scores


def make_checkpoints(folder: Path, sentences: list[str]) -> None:
    """Saves tiny models with seeded random weights, and tokenizers trained on the sentences."""
    pairs = tokenizers.ByteLevelBPETokenizer()
    specials = ["<s>", "<pad>", "</s>", "<unk>", "<mask>", "<|endoftext|>"]
    pairs.train_from_iterator(sentences, vocab_size=300, special_tokens=specials, show_progress=False)
    letters = sorted({letter for sentence in sentences for letter in sentence if not letter.isspace()})
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *letters, *("##" + letter for letter in letters)]
    sizes = {"vocab_size": 300, "hidden_size": 16, "num_hidden_layers": 2, "num_attention_heads": 4}
    sizes |= {"intermediate_size": 24, "max_position_embeddings": 160}
    llama3 = {"rope_type": "llama3", "factor": 8.0, "low_freq_factor": 1.0, "high_freq_factor": 4.0}
    llama3 |= {"original_max_position_embeddings": 128}
    grouped = sizes | {"num_key_value_heads": 2}
    gpt2 = {"vocab_size": 300, "n_embd": 16, "n_layer": 2, "n_head": 4, "n_inner": 24, "n_positions": 160}
    models = {
        "bert": (hf.BertForMaskedLM, hf.BertConfig(**sizes), torch.float16),
        "roberta": (hf.RobertaModel, hf.RobertaConfig(**sizes), torch.bfloat16),
        "gpt2": (hf.GPT2LMHeadModel, hf.GPT2Config(**gpt2, scale_attn_by_inverse_layer_idx=True), torch.float32),
        "qwen2": (hf.Qwen2ForCausalLM, hf.Qwen2Config(**grouped), torch.float16),
        "llama3": (
            hf.LlamaForCausalLM,
            hf.LlamaConfig(**grouped, head_dim=8, rope_scaling=llama3, tie_word_embeddings=True),
            torch.bfloat16,
        ),
    }
    for name, (kind, config, dtype) in models.items():
        torch.manual_seed(0)
        model, path = kind(config), folder / name
        for weights in model.parameters():
            # transformers starts biases at 0 and norms at 1, which would hide a mistake in either.
            weights.data += 0.3 * torch.randn_like(weights)
        model.generation_config = None if name in ("bert", "roberta") else model.generation_config
        model.to(dtype).save_pretrained(path, max_shard_size="12KB" if name == "qwen2" else "1GB")
        (path / "generation_config.json").unlink(missing_ok=True)
        settings: dict[str, object] = {"model_max_length": 158}
        if name == "bert":
            (path / "vocab.txt").write_text("\n".join(pieces) + "\n", encoding="utf-8")
            settings |= {"do_lower_case": False}
        elif name in ("roberta", "gpt2"):
            pairs.save_model(str(path))
        else:
            pairs.save(str(path / "tokenizer.json"), pretty=False)
            settings |= {"tokenizer_class": "PreTrainedTokenizerFast", "bos_token": "<s>" if name == "llama3" else None}
        (path / "tokenizer_config.json").write_text(json.dumps(settings) + "\n")
