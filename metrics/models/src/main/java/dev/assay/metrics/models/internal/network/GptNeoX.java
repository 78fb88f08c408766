package dev.assay.metrics.models.internal.network;

import dev.assay.metrics.models.internal.files.Settings;

/** GPT-NeoX (Black et al., 2022), and so Pythia. Only the start of each head is rotated. */
final class GptNeoX extends Architecture {
    private final Attention.Heads heads;
    private final int inner;
    private final float epsilon;
    private final Activation activation;
    private final float[] frequencies;
    private final boolean attentionBias;
    private final boolean parallel;
    private final boolean tied;

    GptNeoX(Settings config) {
        super(config);
        heads = equalHeads(config, "num_attention_heads");
        inner = config.size("intermediate_size");
        epsilon = (float) config.number("layer_norm_eps", 1e-5);
        activation = Activation.named(config.text("hidden_act", "gelu"));
        Settings rope = Rotary.settings(config);
        double share = rope.number("partial_rotary_factor", config.number("rotary_pct", 0.25));
        int rotated = (int) (heads.width() * share);
        if (rotated < 2 || rotated % 2 != 0 || share > 1 || config.size("head_dim", heads.width()) != heads.width()) {
            throw config.fault("the rotated part of a head must be an even number of its dimensions");
        }
        frequencies = Rotary.frequencies(config, rope, config.number("rotary_emb_base", 10_000), rotated);
        attentionBias = config.flag("attention_bias", true);
        parallel = config.flag("use_parallel_residual", true);
        tied = config.flag("tie_word_embeddings", false);
    }

    @Override
    boolean isCausal() {
        return true;
    }

    @Override
    String embed(Layers layers) {
        return layers.embed(layers.ids(), "embed_in", vocabulary, width);
    }

    @Override
    String block(Layers layers, String input, int index) {
        String name = "layers." + index + ".";
        String normed = layers.layerNorm(input, name + "input_layernorm", width, epsilon);
        String x = layers.add(input, attend(layers, normed, name + "attention."));
        normed = layers.layerNorm(parallel ? input : x, name + "post_attention_layernorm", width, epsilon);
        return layers.add(
                x,
                layers.feedForward(
                        normed, name + "mlp.dense_h_to_4h", name + "mlp.dense_4h_to_h", width, inner, activation));
    }

    @Override
    String finish(Layers layers, String x) {
        return layers.head("embed_in", tied, vocabulary, width)
                .targetLogProbabilities(layers.layerNorm(x, "final_layer_norm", width, epsilon));
    }

    private String attend(Layers layers, String x, String name) {
        Attention.Inputs plain = layers.splitEachHead(
                layers.linear(x, name + "query_key_value", width, 3 * width, attentionBias), heads);
        String attended = layers.attention()
                .causalWithLargeKeys(layers.rotary(frequencies).rotate(plain, heads), heads, heads.usualScale());
        return layers.linear(attended, name + "dense", width, width, attentionBias);
    }
}
