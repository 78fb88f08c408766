package dev.assay.metrics.models.internal.network;

import dev.assay.metrics.models.internal.files.Settings;

/** RoBERTa and XLM-RoBERTa: BERT, with positions that count on from the padding id. */
final class Roberta extends Bert {
    private final int padding;

    Roberta(Settings config) {
        super(config, paddingId(config) + 1);
        padding = paddingId(config);
    }

    /** A padding token that is written in the text takes the padding position, and does not count. */
    @Override
    int[] positions(int[] ids) {
        int[] positions = new int[ids.length];
        int next = padding + 1;
        for (int i = 0; i < ids.length; i++) {
            positions[i] = ids[i] == padding ? padding : next++;
        }
        return positions;
    }

    @Override
    Classifying.Pooler pooler(Settings config) {
        return new Classifying.Pooler("classifier.dense", Activation.TANH, "classifier.out_proj");
    }

    private static int paddingId(Settings config) {
        return (int) config.number("pad_token_id", 1);
    }
}
