"""Small checkpoints with seeded random weights, for what no real model at hand covers."""

import json
import tempfile
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

import sentencepiece
import tokenizers
import torch
import transformers as hf

SIZES: dict[str, Any] = {"vocab_size": 300, "hidden_size": 16, "num_hidden_layers": 2, "num_attention_heads": 4}
SIZES |= {"intermediate_size": 24, "max_position_embeddings": 160}
GROUPED = SIZES | {"num_key_value_heads": 2}
LLAMA3_ROPE = {"rope_type": "llama3", "factor": 8.0, "low_freq_factor": 1.0, "high_freq_factor": 4.0}
LLAMA3_ROPE |= {"original_max_position_embeddings": 128}
PIECES = 400
DEBERTA = SIZES | {"relative_attention": True, "pos_att_type": "c2p|p2c", "position_biased_input": False}
DEBERTA_V3 = DEBERTA | {"vocab_size": PIECES, "position_buckets": 24, "norm_rel_ebd": "layer_norm"}
DEBERTA_V3 |= {"share_att_key": True}
# What no other checkpoint has: a convolution, projections of the distances' own, and embeddings of another width.
DEBERTA_V2 = DEBERTA_V3 | {"conv_kernel_size": 3, "conv_groups": 2, "conv_act": "gelu", "share_att_key": False}
DEBERTA_V2 |= {"embedding_size": 8, "position_biased_input": True, "type_vocab_size": 2}
GEMMA3 = GROUPED | {"head_dim": 8, "query_pre_attn_scalar": 6, "sliding_window": 12, "sliding_window_pattern": 2}
GEMMA3 |= {"rope_scaling": {"rope_type": "linear", "factor": 8.0}}
# Line ends and no-break spaces become spaces, a ligature is undone, and an accent joins its letter.
CHARACTER_RULES = "A\t20\nA0\t20\n200B\t20\nFB01\t66 69\n65 301\tE9\n"


@dataclass
class Recipe:
    """A model, the function that saves its tokenizer, and the settings for tokenizer_config.json."""

    kind: Any
    config: hf.PretrainedConfig
    dtype: torch.dtype
    save_tokenizer: Callable[[Path, list[str]], None]
    settings: dict[str, object] = field(default_factory=dict)
    shard_size: str = "1GB"
    layout: Literal["safetensors", "zip", "older"] = "safetensors"


def word_pieces(path: Path, sentences: list[str]) -> None:
    letters = sorted({letter for sentence in sentences for letter in sentence if not letter.isspace()})
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *letters, *("##" + letter for letter in letters)]
    (path / "vocab.txt").write_text("\n".join(pieces) + "\n", encoding="utf-8")


def train_byte_pairs(sentences: list[str], specials: str = "<s> <pad> </s> <unk> <mask>") -> tokenizers.Tokenizer:
    pairs = tokenizers.ByteLevelBPETokenizer()
    special_tokens = [*specials.split(), "<|endoftext|>"]
    pairs.train_from_iterator(sentences, vocab_size=300, special_tokens=special_tokens, show_progress=False)
    return pairs


def plain_byte_pairs(path: Path, sentences: list[str]) -> None:
    train_byte_pairs(sentences).save_model(str(path))


def deberta_byte_pairs(path: Path, sentences: list[str]) -> None:
    train_byte_pairs(sentences, "[PAD] [CLS] [SEP] [UNK] [MASK]").save_model(str(path))


def byte_pairs(path: Path, sentences: list[str]) -> None:
    train_byte_pairs(sentences).save(str(path / "tokenizer.json"), pretty=False)


def train_pieces(file: Path, sentences: list[str], **options: object) -> None:
    with file.open("wb") as out:
        options |= {"vocab_size": PIECES - 4, "hard_vocab_limit": False, "byte_fallback": True, "minloglevel": 2}
        sentencepiece.SentencePieceTrainer.train(sentence_iterator=iter(sentences), model_writer=out, **options)


def llama_pieces(path: Path, sentences: list[str]) -> None:
    file = path / "tokenizer.model"
    train_pieces(file, sentences, model_type="bpe", normalization_rule_name="identity", remove_extra_whitespaces=False)
    hf.LlamaTokenizerFast(str(file), legacy=True, add_prefix_space=True).backend_tokenizer.save(
        str(path / "tokenizer.json"), pretty=False
    )


def deberta_pieces(path: Path, sentences: list[str]) -> None:
    roles = {"pad": "[PAD]", "bos": "[CLS]", "eos": "[SEP]", "unk": "[UNK]"}
    options: dict[str, object] = {f"{role}_id": place for place, role in enumerate(roles)}
    options |= {f"{role}_piece": piece for role, piece in roles.items()}
    with tempfile.NamedTemporaryFile("w", suffix=".tsv", dir=".") as rules:
        rules.write(CHARACTER_RULES)
        rules.flush()
        train_pieces(path / "spm.model", sentences, normalization_rule_tsv=Path(rules.name).name, **options)


def converted_deberta_pieces(path: Path, sentences: list[str]) -> None:
    deberta_pieces(path, sentences)
    fast = hf.DebertaV2TokenizerFast(str(path / "spm.model"))
    fast.backend_tokenizer.save(str(path / "tokenizer.json"), pretty=False)


def recipes() -> dict[str, Recipe]:
    gpt2 = {"vocab_size": 300, "n_embd": 16, "n_layer": 2, "n_head": 4, "n_inner": 24, "n_positions": 160}
    generic: dict[str, object] = {"tokenizer_class": "PreTrainedTokenizerFast"}
    return {
        "bert": Recipe(
            hf.BertForMaskedLM, hf.BertConfig(**SIZES), torch.float16, word_pieces, {"do_lower_case": False}
        ),
        "roberta": Recipe(hf.RobertaModel, hf.RobertaConfig(**SIZES), torch.bfloat16, plain_byte_pairs),
        "gpt2": Recipe(
            hf.GPT2LMHeadModel,
            hf.GPT2Config(**gpt2, scale_attn_by_inverse_layer_idx=True),
            torch.float32,
            plain_byte_pairs,
        ),
        "qwen2": Recipe(
            hf.Qwen2ForCausalLM,
            hf.Qwen2Config(**GROUPED),
            torch.float16,
            byte_pairs,
            generic | {"bos_token": None},
            shard_size="12KB",
        ),
        "llama2": Recipe(
            hf.LlamaForCausalLM,
            hf.LlamaConfig(**SIZES | {"vocab_size": PIECES}, attention_bias=True, mlp_bias=True),
            torch.float16,
            llama_pieces,
            {"bos_token": "<s>"},
        ),
        "llama3": Recipe(
            hf.LlamaForCausalLM,
            hf.LlamaConfig(**GROUPED, head_dim=8, rope_scaling=LLAMA3_ROPE, tie_word_embeddings=True),
            torch.bfloat16,
            byte_pairs,
            generic | {"bos_token": "<s>"},
        ),
        "qwen3": Recipe(
            hf.Qwen3ForCausalLM,
            hf.Qwen3Config(**GROUPED, head_dim=8, attention_bias=True, tie_word_embeddings=True),
            torch.bfloat16,
            byte_pairs,
            generic | {"bos_token": None},
        ),
        "mistral": Recipe(
            hf.MistralForCausalLM,
            hf.MistralConfig(**GROUPED, sliding_window=12, tie_word_embeddings=True),
            torch.bfloat16,
            byte_pairs,
            generic | {"bos_token": "<s>"},
        ),
        "gemma3": Recipe(
            hf.Gemma3ForCausalLM,
            hf.Gemma3TextConfig(**GEMMA3),
            torch.bfloat16,
            byte_pairs,
            generic | {"bos_token": "<s>"},
        ),
        "gpt-neox": Recipe(
            hf.GPTNeoXForCausalLM,
            hf.GPTNeoXConfig(**SIZES | {"num_attention_heads": 2}, rotary_pct=0.5),
            torch.float16,
            byte_pairs,
            generic | {"bos_token": "<|endoftext|>", "eos_token": "<|endoftext|>"},
            layout="zip",
        ),
        "deberta": Recipe(
            hf.DebertaForSequenceClassification,
            hf.DebertaConfig(**DEBERTA, max_relative_positions=20),
            torch.float16,
            deberta_byte_pairs,
            layout="older",
        ),
        "deberta-v2": Recipe(
            hf.DebertaV2Model, hf.DebertaV2Config(**DEBERTA_V2), torch.bfloat16, deberta_pieces, layout="zip"
        ),
        "deberta-v3": Recipe(
            hf.DebertaV2Model, hf.DebertaV2Config(**DEBERTA_V3), torch.float16, converted_deberta_pieces
        ),
    }


def save_as_pickle(model: hf.PreTrainedModel, path: Path, zipped: bool) -> None:
    """Has the habits of old checkpoints: matrices stored by column, a buffer of integers, and plain values."""
    model.config.save_pretrained(path)
    state = model.state_dict()
    for name, weights in state.items():
        if weights.dim() == 2 and "attention" not in name:
            state[name] = weights.T.contiguous().T
    state["position_ids"] = torch.arange(4).expand(2, -1)
    state["config"] = {"dropout": 0.1, "labels": {0: "no", 1: "yes"}, "terms": ["c2p", None, True]}
    torch.save(state, path / "pytorch_model.bin", _use_new_zipfile_serialization=zipped)


def make_checkpoint(path: Path, recipe: Recipe, sentences: list[str]) -> None:
    """Saves a model, with a tokenizer that is trained on the sentences, unless the folder is there already."""
    if path.exists():
        return
    torch.manual_seed(0)
    model = recipe.kind(recipe.config)
    for weights in model.parameters():
        # transformers starts biases at 0 and norms at 1, which would hide a mistake in either.
        weights.data += 0.3 * torch.randn_like(weights)
    if recipe.layout == "safetensors":
        model.to(recipe.dtype).save_pretrained(path, max_shard_size=recipe.shard_size)
    else:
        save_as_pickle(model.to(recipe.dtype), path, zipped=recipe.layout == "zip")
    (path / "generation_config.json").unlink(missing_ok=True)
    recipe.save_tokenizer(path, sentences)
    (path / "tokenizer_config.json").write_text(json.dumps({"model_max_length": 158} | recipe.settings) + "\n")
