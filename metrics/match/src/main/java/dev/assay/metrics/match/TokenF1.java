package dev.assay.metrics.match;

import dev.assay.api.Descriptor;
import dev.assay.api.Field;
import dev.assay.api.Metric;
import dev.assay.api.Option;
import dev.assay.api.Scorer;
import dev.assay.api.Setup;

/** The {@code token_f1} metric: the overlap of a prediction's words with those of its best reference. */
public final class TokenF1 implements Metric {
    private static final Option<Integer> BOTH_EMPTY = Option.integer(
                    "both_empty", "the score of two texts without a word: 1 as in SQuAD 2.0, or 0 as in 1.1", 0, 1)
            .withDefault(1)
            .addedLater(1);

    @Override
    public Descriptor describe() {
        return Descriptor.builder(API_LEVEL, "token_f1", "F1 of the words that an answer shares with a reference")
                .requires(Field.PREDICTION, Field.REFERENCES)
                .options(Normalize.OPTION, BOTH_EMPTY)
                .build();
    }

    @Override
    public Scorer open(Setup setup) {
        return new TokenF1Scorer(setup.get(Normalize.OPTION).words, setup.get(BOTH_EMPTY));
    }
}
