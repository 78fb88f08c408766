package dev.assay.metrics.models.internal.network;

import dev.assay.metrics.models.internal.files.Settings;

/** BERT (Devlin et al., 2019). */
class Bert extends Architecture {
    private final Attention.Heads heads;
    private final BertBlock block;
    private final int positionRows;
    private final int tokenTypes;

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
        block = BertBlock.of(config, 1e-12);
        positionRows = config.size("max_position_embeddings");
        tokenTypes = config.size("type_vocab_size", 2);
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
    Classifying.Pooler pooler(Settings config) {
        return new Classifying.Pooler("pooler.dense", Activation.TANH, "classifier");
    }

    @Override
    final String embed(Layers layers) {
        String x = layers.embed(layers.ids(), "embeddings.word_embeddings", vocabulary, width);
        x = layers.add(x, layers.embedTypes(tokenTypes, width));
        x = layers.add(x, layers.embed(layers.positions(), "embeddings.position_embeddings", positionRows, width));
        return block.norm(layers, x, "embeddings.LayerNorm");
    }

    @Override
    final String block(Layers layers, String input, int index) {
        String name = block.prefix(index) + "attention.self.";
        Attention.Inputs inputs = block.project(layers, input, name + "query", name + "key", name + "value");
        return block.finish(layers, input, layers.attention().bothWays(inputs, heads, heads.usualScale()), index);
    }
}
