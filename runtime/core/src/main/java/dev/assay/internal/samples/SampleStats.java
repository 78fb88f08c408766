package dev.assay.internal.samples;

import dev.assay.api.Stats;

/** Receives, beside a batch's statistics, the samples of each row that has an id. */
public interface SampleStats extends Stats {
    /** {@code gold} is a hash of the row's references. */
    record Found(Samples samples, long gold) {}

    void samples(int row, Found found);
}
