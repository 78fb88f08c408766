package dev.assay.metrics.labels;

import dev.assay.api.Descriptor;
import dev.assay.api.Field;
import dev.assay.api.Metric;
import dev.assay.api.Scorer;
import dev.assay.api.Setup;

/** The mean of each label's F1, over the references' labels. */
public final class MacroF1 implements Metric {
    /** Creates the metric. */
    public MacroF1() {}

    @Override
    public Descriptor describe() {
        return Descriptor.builder(API_LEVEL, "macro_f1", "The mean of each label's F1, over the references' labels")
                .requires(Field.PREDICTION, Field.REFERENCES)
                .build();
    }

    @Override
    public Scorer open(Setup setup) {
        return new MacroF1Scorer();
    }
}
