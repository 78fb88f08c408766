package dev.assay.metrics.models.internal.network;

import dev.assay.metrics.models.internal.files.Settings;

/** DistilBERT (Sanh et al., 2019): BERT's blocks under other names, with no token types. */
final class DistilBert extends Architecture {
    private static final float EPSILON = 1e-12f;

    private final Attention.Heads heads;
    private final int inner;
    private final Activation activation;

    DistilBert(Settings config) {
        super(
                config.size(key(config, "hidden_size", "dim")),
                config.size(key(config, "num_hidden_layers", "n_layers")),
                config.size("vocab_size"),
                config.size("max_position_embeddings"));
        heads = equalHeads(config, key(config, "num_attention_heads", "n_heads"));
        inner = config.size("hidden_dim");
        activation = Activation.named(config.text("activation", "gelu"));
    }

    @Override
    boolean isCausal() {
        return false;
    }

    @Override
    String embed(Layers layers) {
        String x = layers.embed(layers.ids(), "embeddings.word_embeddings", vocabulary, width);
        x = layers.add(x, layers.embed(layers.positions(), "embeddings.position_embeddings", context(), width));
        return layers.layerNorm(x, "embeddings.LayerNorm", width, EPSILON);
    }

    @Override
    String block(Layers layers, String input, int index) {
        String name = "transformer.layer." + index + ".";
        String q = layers.linear(input, name + "attention.q_lin", width, width, true);
        String k = layers.linear(input, name + "attention.k_lin", width, width, true);
        String v = layers.linear(input, name + "attention.v_lin", width, width, true);
        String attended = layers.attention().apply(q, k, v, heads, 1 / Math.sqrt(heads.width()));
        String x = layers.add(input, layers.linear(attended, name + "attention.out_lin", width, width, true));
        x = layers.layerNorm(x, name + "sa_layer_norm", width, EPSILON);

        String wide = activation.apply(layers.graph(), layers.linear(x, name + "ffn.lin1", width, inner, true));
        x = layers.add(x, layers.linear(wide, name + "ffn.lin2", inner, width, true));
        return layers.layerNorm(x, name + "output_layer_norm", width, EPSILON);
    }
}
