package dev.assay.metrics.labels;

import dev.assay.api.Descriptor;
import dev.assay.api.Field;
import dev.assay.api.Metric;
import dev.assay.api.Scorer;
import dev.assay.api.Setup;

/** The share of rows whose predicted label is the reference. */
public final class Accuracy implements Metric {
    /** Creates the metric. */
    public Accuracy() {}

    @Override
    public Descriptor describe() {
        return Descriptor.builder(API_LEVEL, "accuracy", "The share of rows whose predicted label is the reference")
                .requires(Field.PREDICTION, Field.REFERENCES)
                .build();
    }

    @Override
    public Scorer open(Setup setup) {
        return new AccuracyScorer();
    }
}
