"""Writes what transformers makes of the tiny checkpoints when their settings are changed.

Run it from the repository's root, once under transformers 4 and once under 5. Each run writes that version's cases:
PYTHONPATH=bench python metrics/models/src/test/python/make_variants.py
"""

import json
import shutil
import tempfile
from pathlib import Path

import torch
import transformers as hf
from bert_score.utils import sent_encode
from make_fixtures import write
from model_peers import perplexities

MODULE = Path("metrics/models")
CAUSAL, ENCODERS = "src/test/resources/tiny/", "../bertscore/src/test/resources/tiny/"
CONFIG, SETTINGS = "config.json", "tokenizer_config.json"
ROWS = [{"prediction": "The ferry left the harbour before dawn, and the keeper wrote the weather in the log."}]
TEXTS = ["The Café left", "a <mask> b<s>the [MASK] c </s> d<|endoftext|>e", "see <tool> it<tool>a <end> of 今天🥞"]
TEXTS += ["\u200b\ufb01ne  [CLS]cafe\u0301\n[UNK] x[SEP] \u200b"]

LINEAR = {"rope_type": "linear", "factor": 4.0}
THETA = {"rope_type": "default", "rope_theta": 50.0}
FULL, SLIDING = "full_attention", "sliding_attention"
WINDOW = {"use_sliding_window": True, "sliding_window": 5}
# Name, checkpoint, and what to set in its config.json.
CONFIGS = [
    ("rope_scaling outranks rope_parameters", "qwen2", {"rope_parameters": THETA, "rope_scaling": LINEAR}),
    ("rope_parameters outranks rope_theta", "qwen2", {"rope_parameters": THETA | LINEAR}),
    ("an empty rope_scaling gives way", "qwen2", {"rope_parameters": THETA, "rope_scaling": {}}),
    ("the original context at the top", "llama3", {"original_max_position_embeddings": 16}),
    ("a head of its own though tied", "qwen2", {"tie_word_embeddings": True}),
    ("biases throughout", "llama2", {"hidden_act": "relu", "rms_norm_eps": 0.1}),
    ("common names for GPT-2's sizes", "gpt2", {"num_attention_heads": 2, "num_hidden_layers": 1}),
    ("unscaled attention", "gpt2", {"scale_attn_weights": False, "activation_function": "gelu"}),
    ("a window from the second layer", "qwen2", WINDOW | {"layer_types": None, "max_window_layers": 1}),
    ("a window by layer_types", "qwen3", WINDOW | {"layer_types": [SLIDING, FULL]}),
    ("a window that is switched off", "qwen3", {"sliding_window": 5, "layer_types": None, "max_window_layers": 0}),
    ("no window", "mistral", {"sliding_window": None}),
    ("a window of one token", "mistral", {"sliding_window": 1}),
    ("a window by layer_types", "mistral", {"layer_types": [FULL, SLIDING], "head_dim": 4}),
    ("capped logits", "gemma3", {"final_logit_softcapping": 1.5, "attn_logit_softcapping": 0.5}),
    ("the usual pattern of windows", "gemma3", {"layer_types": None, "sliding_window_pattern": 6}),
    ("another pattern of windows", "gemma3", {"layer_types": None, "sliding_window_pattern": 1}),
    ("other bases and activation", "gemma3", {"rope_theta": 9, "rope_local_base_freq": 5, "hidden_activation": "relu"}),
    ("RoPE for each type of layer", "gemma3", {"rope_parameters": {FULL: THETA, SLIDING: THETA | {"rope_theta": 3}}}),
    ("one half after the other", "gpt-neox", {"use_parallel_residual": False, "hidden_act": "gelu_fast"}),
    ("its own names for RoPE", "gpt-neox", {"rotary_pct": 1.0, "rotary_emb_base": 20, "rope_scaling": LINEAR}),
    ("rope_parameters", "gpt-neox", {"rope_parameters": THETA | {"partial_rotary_factor": 0.75}}),
    ("no attention bias", "gpt-neox", {"attention_bias": False, "layer_norm_eps": 0.1}),
]
ENCODER_CONFIGS = [
    ("only c2p", "deberta", {"pos_att_type": "C2P"}),
    ("only p2c", "deberta", {"pos_att_type": ["p2c"], "hidden_act": "relu"}),
    ("no relative attention", "deberta", {"relative_attention": False}),
    ("no terms", "deberta-v3", {"pos_att_type": None}),
    ("distances past the last bucket", "deberta-v3", {"max_relative_positions": 20, "norm_rel_ebd": "none"}),
    ("no buckets", "deberta-v3", {"position_buckets": -1, "max_relative_positions": 24}),
    ("tanh after the convolution", "deberta-v2", {"conv_act": "tanh", "layer_norm_eps": 0.1}),
    ("no convolution or positions", "deberta-v2", {"conv_kernel_size": 0, "position_biased_input": False}),
    ("shared projections, no types", "deberta-v2", {"share_att_key": True, "type_vocab_size": 0}),
]
IDS = list(range(5, 300, 7))


def added(content, **flags):
    return {"content": content, "lstrip": False, "rstrip": False, "normalized": False, "special": False} | flags


def declared(first):
    tokens = {str(first + 1): added("<end>", special=True, rstrip=True), str(first): added("<tool>", lstrip=True)}
    return {"added_tokens_decoder": tokens}


def tokenizer_cases():
    """Yields a name, a checkpoint, and what to set in each of its files."""
    gpt2, llama2, llama3 = (CAUSAL + name for name in ("gpt2", "llama2", "llama3"))
    bert, roberta = ENCODERS + "bert", ENCODERS + "roberta"
    debertas = [ENCODERS + name for name in ("deberta", "deberta-v2", "deberta-v3")]
    for model in (gpt2, llama2, llama3, bert, roberta, *debertas):
        yield "as saved", model, {}
        size = len(hf.AutoTokenizer.from_pretrained(MODULE / model))
        # As save_pretrained does, both files list DeBERTa's [MASK], which its SentencePiece model lacks.
        mask = {"[MASK]": size - 1} if model in debertas[1:] else {}
        settings = declared(size)
        settings["added_tokens_decoder"] |= {str(number): added(text) for text, number in mask.items()}
        yield "added_tokens_decoder", model, {SETTINGS: settings}
        yield "added_tokens.json", model, {"added_tokens.json": {"<end>": size + 1, "<tool>": size} | mask}
        yield "special_tokens_map", model, {"special_tokens_map.json": {"additional_special_tokens": ["<tool>"]}}
        yield "add_prefix_space", model, {SETTINGS: {"add_prefix_space": True}}
    yield "a special token's flags", gpt2, {SETTINGS: {"added_tokens_decoder": {"4": added("<mask>", rstrip=True)}}}
    yield "another BOS", gpt2, {SETTINGS: {"bos_token": "<s>", "add_bos_token": True}}
    yield "extra_special_tokens", llama3, {SETTINGS: {"extra_special_tokens": {"tool_token": "<tool>"}}}
    yield "no BOS added", llama2, {SETTINGS: {"add_bos_token": False}}
    yield "from_slow", llama2, {SETTINGS: {"from_slow": True}}
    for legacy, prefix in ((True, False), (False, True), (False, False)):
        yield f"legacy={legacy}, prefix={prefix}", llama2, {SETTINGS: {"legacy": legacy, "add_prefix_space": prefix}}
    yield "lower case", bert, {SETTINGS: {"do_lower_case": True, "strip_accents": False}}
    yield "no settings", bert, {SETTINGS: None}
    yield "Chinese as words", bert, {SETTINGS: {"tokenize_chinese_chars": False, "strip_accents": True}}
    yield "other special tokens", bert, {SETTINGS: {"unk_token": "[PAD]", "cls_token": "[MASK]"}}
    for model in debertas[1:]:
        yield "lower case", model, {SETTINGS: {"do_lower_case": True}}
    for family in ("Gemma", "GPTNeoX", "Qwen2"):
        tokens = {"eos_token": "</s>", "unk_token": "<unk>", "pad_token": "<pad>"}
        yield f"{family}'s class", llama3, {SETTINGS: tokens | {"tokenizer_class": family + "Tokenizer"}}


def vary(model, edits, scratch):
    folder = shutil.copytree(MODULE / model, Path(tempfile.mkdtemp(dir=scratch)) / "model")
    for name, changes in edits.items():
        file = folder / name
        if changes is None:
            file.unlink()
        else:
            file.write_text(json.dumps((json.loads(file.read_text()) if file.exists() else {}) | changes))
    return str(folder)


def tokens(model, folder):
    fast = hf.AutoTokenizer.from_pretrained(folder)
    if model.startswith(CAUSAL):
        adds_bos = fast.bos_token_id is not None and fast.encode("a")[0] == fast.bos_token_id
        ids = [fast.encode(text, add_special_tokens=False) for text in TEXTS]
        return {"unframed": ids, "bos": fast.bos_token, "adds_bos": adds_bos}
    slow = hf.AutoTokenizer.from_pretrained(folder, use_fast=False, model_max_length=158)
    return {"framed": [fast.encode(text) for text in TEXTS], "bert_score": [sent_encode(slow, text) for text in TEXTS]}


def main():
    records = []
    with tempfile.TemporaryDirectory() as scratch:
        if hf.__version__.startswith("4."):
            file = "tokenizer-variants.jsonl"
            for name, model, edits in tokenizer_cases():
                expected = tokens(model, vary(model, edits, scratch))
                records.append({"name": name, "model": model, "edits": edits, "texts": TEXTS} | expected)
        else:
            file = "config-variants.jsonl"
            for name, model, changes in CONFIGS:
                model, edits = CAUSAL + model, {CONFIG: changes}
                score = perplexities(vary(model, edits, scratch), ROWS)[""][0]
                records.append({"name": name, "model": model, "edits": edits, "row": ROWS[0], "perplexity": score})
            for name, model, changes in ENCODER_CONFIGS:
                model, edits = ENCODERS + model, {CONFIG: changes}
                encoder = hf.AutoModel.from_pretrained(vary(model, edits, scratch), dtype=torch.float32)
                vector = encoder(torch.tensor([IDS]))[0][0, -1].tolist()
                records.append({"name": name, "model": model, "edits": edits, "ids": IDS, "last_vector": vector})
    write(MODULE / "src/test/resources" / file, records)


if __name__ == "__main__":
    main()
