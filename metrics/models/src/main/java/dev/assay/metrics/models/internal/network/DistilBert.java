package dev.assay.metrics.models.internal.network;

import dev.assay.metrics.models.internal.files.Settings;

/** DistilBERT (Sanh et al., 2019): BERT's blocks under other names, with no token types. */
final class DistilBert extends Architecture {
    private static final float EPSILON = 1e-12f;
    private static final BertBlock.Names NAMES = new BertBlock.Names(
            "transformer.layer.", "attention.out_lin", "sa_layer_norm", "ffn.lin1", "ffn.lin2", "output_layer_norm");

    private final Attention.Heads heads;
    private final BertBlock block;

    DistilBert(Settings config) {
        super(
                config.size(key(config, "hidden_size", "dim")),
                config.size(key(config, "num_hidden_layers", "n_layers")),
                config.size("vocab_size"),
                config.size("max_position_embeddings"));
        heads = equalHeads(config, key(config, "num_attention_heads", "n_heads"));
        block = new BertBlock(
                NAMES, width, config.size("hidden_dim"), Activation.named(config.text("activation", "gelu")), EPSILON);
    }

    @Override
    boolean isCausal() {
        return false;
    }

    @Override
    Classifying.Pooler pooler(Settings config) {
        return new Classifying.Pooler("pre_classifier", Activation.RELU, "classifier");
    }

    @Override
    String embed(Layers layers) {
        String x = layers.embed(layers.ids(), "embeddings.word_embeddings", vocabulary, width);
        x = layers.add(x, layers.embed(layers.positions(), "embeddings.position_embeddings", context(), width));
        return block.norm(layers, x, "embeddings.LayerNorm");
    }

    @Override
    String block(Layers layers, String input, int index) {
        String name = block.prefix(index) + "attention.";
        Attention.Inputs inputs = block.project(layers, input, name + "q_lin", name + "k_lin", name + "v_lin");
        return block.finish(layers, input, layers.attention().bothWays(inputs, heads, heads.usualScale()), index);
    }
}
