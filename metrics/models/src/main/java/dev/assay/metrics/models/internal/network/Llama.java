package dev.assay.metrics.models.internal.network;

import dev.assay.metrics.models.internal.files.Settings;

/**
 * Llama and its kin. SmolLM2 is a Llama. Mistral adds a sliding window, Qwen2 adds biases to queries, keys and values,
 * and Qwen3 normalises each head's query and key.
 */
final class Llama extends Architecture {
    private static final int QWEN3_HEAD_WIDTH = 128;

    private final LlamaBlock block;
    private final SlidingWindows windows;
    private final float[] frequencies;
    private final boolean tied;

    Llama(Settings config) {
        super(config);
        String type = config.text("model_type");
        boolean qwen3 = type.equals("qwen3");
        boolean llama = type.equals("llama");
        boolean attentionBias = (llama || qwen3) && config.flag("attention_bias", false);
        block = new LlamaBlock(
                config,
                qwen3 ? QWEN3_HEAD_WIDTH : width / config.size("num_attention_heads"),
                Activation.named(config.text("hidden_act", "silu")),
                new LlamaBlock.Biases(
                        attentionBias || type.equals("qwen2"), attentionBias, llama && config.flag("mlp_bias", false)),
                qwen3 ? LlamaBlock.Norms.HEADS_TOO : LlamaBlock.Norms.PLAIN);
        windows = switch (type) {
            case "llama" -> SlidingWindows.none(config);
            case "mistral" -> SlidingWindows.ofMistral(config);
            default -> SlidingWindows.ofQwen(config);
        };
        frequencies = Rotary.ofWholeHeads(
                config, Rotary.settings(config), config.number("rope_theta", 10_000), block.heads.width());
        tied = config.flag("tie_word_embeddings", false);
    }

    @Override
    boolean isCausal() {
        return true;
    }

    @Override
    String embed(Layers layers) {
        return layers.embed(layers.ids(), "embed_tokens", vocabulary, width);
    }

    @Override
    String block(Layers layers, String input, int index) {
        String name = LlamaBlock.prefix(index);
        String normed = block.norm(layers, input, name + "input_layernorm");
        String x = layers.add(
                input, block.attend(layers, normed, index, frequencies, block.heads.usualScale(), windows.of(index)));
        normed = block.norm(layers, x, name + "post_attention_layernorm");
        return layers.add(x, block.feedForward(layers, normed, index));
    }

    @Override
    String finish(Layers layers, String x) {
        return layers.head("embed_tokens", tied, vocabulary, width)
                .targetLogProbabilities(block.norm(layers, x, "norm"));
    }
}
