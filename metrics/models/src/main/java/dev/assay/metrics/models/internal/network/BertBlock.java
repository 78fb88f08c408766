package dev.assay.metrics.models.internal.network;

import dev.assay.metrics.models.internal.files.Settings;

/** The block that all the encoders share: attention, then a feed-forward layer, each added to its input and normalised. */
record BertBlock(Names names, int width, int inner, Activation activation, float epsilon) {
    /** What a family calls the block's weights. */
    record Names(
            String block,
            String attentionOutput,
            String attentionNorm,
            String widen,
            String narrow,
            String outputNorm) {}

    private static final Names BERT = new Names(
            "encoder.layer.",
            "attention.output.dense",
            "attention.output.LayerNorm",
            "intermediate.dense",
            "output.dense",
            "output.LayerNorm");

    /** Reads a block whose settings and weights go by BERT's names. */
    static BertBlock of(Settings config, double usualEpsilon) {
        return new BertBlock(
                BERT,
                config.size("hidden_size"),
                config.size("intermediate_size"),
                Activation.named(config.text("hidden_act", "gelu")),
                (float) config.number("layer_norm_eps", usualEpsilon));
    }

    /** Returns what the names of a block's weights start with. */
    String prefix(int index) {
        return names.block() + index + ".";
    }

    /** Returns the queries, keys and values that three linear layers give. */
    Attention.Inputs project(Layers layers, String x, String queries, String keys, String values) {
        return new Attention.Inputs(
                layers.linear(x, queries, width, width, true),
                layers.linear(x, keys, width, width, true),
                layers.linear(x, values, width, width, true));
    }

    /** Writes all that follows the attention. */
    String finish(Layers layers, String input, String attended, int index) {
        String name = prefix(index);
        String x = layers.add(
                layers.wanted(input),
                layers.linear(layers.wanted(attended), name + names.attentionOutput(), width, width, true));
        x = norm(layers, x, name + names.attentionNorm());
        x = layers.add(x, layers.feedForward(x, name + names.widen(), name + names.narrow(), width, inner, activation));
        return norm(layers, x, name + names.outputNorm());
    }

    String norm(Layers layers, String x, String name) {
        return layers.layerNorm(x, name, width, epsilon);
    }
}
