package dev.assay.bench;

import dev.assay.api.Descriptor;
import dev.assay.api.MeanScorer;
import dev.assay.api.Metric;
import dev.assay.api.Row;
import dev.assay.api.Scorer;
import dev.assay.api.Setup;

/** A metric that does nothing, so that a run of it takes the time to start, read and parse. */
public final class Floor implements Metric {
    @Override
    public Descriptor describe() {
        return Descriptor.builder(API_LEVEL, "floor", "Reads and parses, and scores nothing")
                .build();
    }

    @Override
    public Scorer open(Setup setup) {
        return new MeanScorer() {
            @Override
            protected double scoreOf(Row row) {
                return 0;
            }
        };
    }
}
