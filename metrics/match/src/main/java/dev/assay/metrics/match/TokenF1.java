package dev.assay.metrics.match;

import dev.assay.api.Descriptor;
import dev.assay.api.Field;
import dev.assay.api.Metric;
import dev.assay.api.Scorer;
import dev.assay.api.Setup;

/** The {@code token_f1} metric: the overlap of a prediction's words with those of its best reference. */
public final class TokenF1 implements Metric {
    @Override
    public Descriptor describe() {
        return Descriptor.builder(API_LEVEL, "token_f1", "F1 of the words that an answer shares with a reference")
                .requires(Field.PREDICTION, Field.REFERENCES)
                .options(Normalize.OPTION)
                .build();
    }

    @Override
    public Scorer open(Setup setup) {
        return new TokenF1Scorer(setup.get(Normalize.OPTION).words);
    }
}
