package dev.assay.metrics.math;

import dev.assay.api.Descriptor;
import dev.assay.api.Field;
import dev.assay.api.Metric;
import dev.assay.api.Scorer;
import dev.assay.api.Setup;

/** The {@code math} metric: 1 for a row whose final answer equals that of any reference in value, else 0. */
public final class MathMatch implements Metric {
    @Override
    public Descriptor describe() {
        return Descriptor.builder(API_LEVEL, "math", "Share of final answers that equal a reference in value")
                .requires(Field.PREDICTION, Field.REFERENCES)
                .build();
    }

    @Override
    public Scorer open(Setup setup) {
        return new MathScorer();
    }
}
