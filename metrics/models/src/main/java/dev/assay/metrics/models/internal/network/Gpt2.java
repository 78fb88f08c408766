package dev.assay.metrics.models.internal.network;

import dev.assay.metrics.models.internal.files.Settings;

/** GPT-2 (Radford et al., 2019). */
final class Gpt2 extends Architecture {
    private final Attention.Heads heads;
    private final int inner;
    private final float epsilon;
    private final Activation activation;
    private final double scale;
    private final boolean scaleByDepth;
    private final boolean tied;

    Gpt2(Settings config) {
        super(
                config.size(key(config, "hidden_size", "n_embd")),
                config.size(key(config, "num_hidden_layers", "n_layer")),
                config.size("vocab_size"),
                config.size(key(config, "max_position_embeddings", "n_positions")));
        heads = equalHeads(config, key(config, "num_attention_heads", "n_head"));
        inner = config.size("n_inner", 4 * width);
        epsilon = (float) config.number("layer_norm_epsilon", 1e-5);
        activation = Activation.named(config.text("activation_function", "gelu_new"));
        scale = config.flag("scale_attn_weights", true) ? heads.usualScale() : 1;
        scaleByDepth = config.flag("scale_attn_by_inverse_layer_idx", false);
        tied = config.flag("tie_word_embeddings", true);
    }

    @Override
    boolean isCausal() {
        return true;
    }

    @Override
    String embed(Layers layers) {
        String x = layers.embed(layers.ids(), "wte", vocabulary, width);
        return layers.add(x, layers.embed(layers.positions(), "wpe", context(), width));
    }

    @Override
    String block(Layers layers, String input, int index) {
        String name = "h." + index + ".";
        String x = layers.add(
                input, attend(layers, layers.layerNorm(input, name + "ln_1", width, epsilon), name + "attn.", index));
        return layers.add(x, feedForward(layers, layers.layerNorm(x, name + "ln_2", width, epsilon), name + "mlp."));
    }

    @Override
    String finish(Layers layers, String x) {
        return layers.head("wte", tied, vocabulary, width)
                .targetLogProbabilities(layers.layerNorm(x, "ln_f", width, epsilon));
    }

    private String attend(Layers layers, String x, String name, int block) {
        String all = layers.transposedLinear(x, name + "c_attn", width, 3 * width);
        String q = layers.graph().slice(all, 1, 0, width);
        String k = layers.graph().slice(all, 1, width, 2L * width);
        String v = layers.graph().slice(all, 1, 2L * width, 3L * width);
        String attended = layers.attention()
                .causal(
                        new Attention.Inputs(q, k, v),
                        heads,
                        scaleByDepth ? scale / (block + 1) : scale,
                        Attention.WHOLE_TEXT);
        return layers.transposedLinear(attended, name + "c_proj", width, width);
    }

    private String feedForward(Layers layers, String x, String name) {
        String wide = activation.apply(layers.graph(), layers.transposedLinear(x, name + "c_fc", width, inner));
        return layers.transposedLinear(wide, name + "c_proj", inner, width);
    }
}
