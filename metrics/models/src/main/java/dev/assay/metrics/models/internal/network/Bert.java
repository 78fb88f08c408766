package dev.assay.metrics.models.internal.network;

import dev.assay.metrics.models.internal.files.Settings;

/** BERT (Devlin et al., 2019). */
class Bert extends Architecture {
    private final Attention.Heads heads;
    private final int inner;
    private final int positionRows;
    private final int tokenTypes;
    private final float epsilon;
    private final Activation activation;

    Bert(Settings config) {
        this(config, 0);
    }

    Bert(Settings config, int firstPosition) {
        super(
                config.size("hidden_size"),
                config.size("num_hidden_layers"),
                config.size("vocab_size"),
                config.size("max_position_embeddings") - firstPosition);
        heads = equalHeads(config, "num_attention_heads");
        inner = config.size("intermediate_size");
        positionRows = config.size("max_position_embeddings");
        tokenTypes = config.size("type_vocab_size", 2);
        epsilon = (float) config.number("layer_norm_eps", 1e-12);
        activation = Activation.named(config.text("hidden_act", "gelu"));
        if (!config.text("position_embedding_type", "absolute").equals("absolute")) {
            throw unsupported(config.text("position_embedding_type") + " positions");
        } else if (config.flag("is_decoder", false)) {
            throw unsupported("BERT as a decoder");
        }
    }

    @Override
    final boolean isCausal() {
        return false;
    }

    @Override
    final String embed(Layers layers) {
        String x = layers.embed(layers.ids(), "embeddings.word_embeddings", vocabulary, width);
        String firstType = layers.graph().integers(0);
        x = layers.add(x, layers.embed(firstType, "embeddings.token_type_embeddings", tokenTypes, width));
        x = layers.add(x, layers.embed(layers.positions(), "embeddings.position_embeddings", positionRows, width));
        return layers.layerNorm(x, "embeddings.LayerNorm", width, epsilon);
    }

    @Override
    final String block(Layers layers, String input, int index) {
        String name = "encoder.layer." + index + ".";
        String q = layers.linear(input, name + "attention.self.query", width, width, true);
        String k = layers.linear(input, name + "attention.self.key", width, width, true);
        String v = layers.linear(input, name + "attention.self.value", width, width, true);
        String attended = layers.attention().apply(q, k, v, heads, 1 / Math.sqrt(heads.width()));
        String x = layers.add(input, layers.linear(attended, name + "attention.output.dense", width, width, true));
        x = layers.layerNorm(x, name + "attention.output.LayerNorm", width, epsilon);

        String wide =
                activation.apply(layers.graph(), layers.linear(x, name + "intermediate.dense", width, inner, true));
        x = layers.add(x, layers.linear(wide, name + "output.dense", inner, width, true));
        return layers.layerNorm(x, name + "output.LayerNorm", width, epsilon);
    }
}
