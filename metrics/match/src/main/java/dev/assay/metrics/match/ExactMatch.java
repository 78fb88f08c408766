package dev.assay.metrics.match;

import dev.assay.api.Descriptor;
import dev.assay.api.Field;
import dev.assay.api.Metric;
import dev.assay.api.Scorer;
import dev.assay.api.Setup;

/** The {@code exact_match} metric: 1 for a row whose prediction equals any of its references, else 0. */
public final class ExactMatch implements Metric {
    @Override
    public Descriptor describe() {
        return Descriptor.builder(API_LEVEL, "exact_match", "Share of answers that equal a reference")
                .requires(Field.PREDICTION, Field.REFERENCES)
                .options(Normalize.OPTION)
                .build();
    }

    @Override
    public Scorer open(Setup setup) {
        return new ExactMatchScorer(setup.get(Normalize.OPTION));
    }
}
