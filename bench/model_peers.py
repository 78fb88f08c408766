"""Row scores from bert-score, sentence-transformers and transformers."""

import base64
import json
import math
from pathlib import Path

import numpy as np
import torch
import transformers as hf
from agreement import Row, Scores
from bert_score import BERTScorer
from bert_score.utils import sent_encode
from huggingface_hub import hf_hub_download
from scipy.optimize import linear_sum_assignment
from sentencepiece import sentencepiece_model_pb2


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


def with_piece_model(name: str, folder: Path) -> str:
    """Links a DeBERTa v3 model into a folder, beside an spm.model that is put together from its tokenizer.json.

    bert-score's tokenizer needs that file, and not every mirror of the hub has it.
    """
    folder.mkdir(parents=True, exist_ok=True)
    for file in ("config.json", "tokenizer_config.json", "model.safetensors"):
        (folder / file).unlink(missing_ok=True)
        (folder / file).symlink_to(hf_hub_download(name, file))
    saved = json.loads(Path(hf_hub_download(name, "tokenizer.json")).read_text(encoding="utf-8"))
    model = sentencepiece_model_pb2.ModelProto()
    kinds = ["CONTROL"] * 3 + ["UNKNOWN"] + ["BYTE"] * 256
    for place, (piece, score) in enumerate(saved["model"]["vocab"]):
        model.pieces.add(piece=piece, score=score, type=kinds[place] if place < len(kinds) else "NORMAL")
    model.trainer_spec.byte_fallback = True
    (character_map,) = (step for step in saved["normalizer"]["normalizers"] if step["type"] == "Precompiled")
    model.normalizer_spec.precompiled_charsmap = base64.b64decode(character_map["precompiled_charsmap"])
    (folder / "spm.model").write_bytes(model.SerializeToString())
    return str(folder)


def similarities(name: str, rows: list[Row]) -> Scores:
    """The cosine of each prediction's embedding with that of its closest reference, in fp32."""
    # Imported here, as it takes seconds and the other peers do without it.
    from sentence_transformers import SentenceTransformer, util

    model = SentenceTransformer(name, device="cpu", model_kwargs={"dtype": torch.float32})
    embedded = (model.encode([row["prediction"], *row["references"]]) for row in rows)
    return {"": [util.cos_sim(vectors[:1], vectors[1:]).max().item() for vectors in embedded]}


@torch.no_grad()
def perplexities(name: str, rows: list[Row], bos: bool = True, stride: int | None = None) -> Scores:
    """The sliding window of transformers' perplexity guide, with BOS at the start of each window."""
    tokenizer = hf.AutoTokenizer.from_pretrained(name)
    # transformers 4 heeds this GPT-2 setting only in its eager attention.
    eager = getattr(hf.AutoConfig.from_pretrained(name), "scale_attn_by_inverse_layer_idx", False)
    attention = "eager" if eager else "sdpa"
    # In fp32, transformers' two kinds of attention give Pythia perplexities that are 2e-4 apart.
    precision = torch.float64 if "pythia" in name else torch.float32
    model = hf.AutoModelForCausalLM.from_pretrained(name, dtype=precision, attn_implementation=attention).eval()
    context = model.config.max_position_embeddings
    opening = [tokenizer.bos_token_id] if bos and tokenizer.bos_token_id is not None else []
    scores: Scores = {"": [], ".tokens": [], ".bits_per_byte": []}
    for row in rows:
        prompt, text = (
            tokenizer.encode(row.get(key, ""), add_special_tokens=False) for key in ("prompt", "prediction")
        )
        # As in lm-eval, the joined text's tokens count: alone, a text gains a space under SentencePiece.
        joined = tokenizer.encode(row.get("prompt", "") + row["prediction"], add_special_tokens=False)
        ids = joined if joined[: len(prompt)] == prompt else prompt + text
        done, loss, count = len(prompt), 0.0, 0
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
