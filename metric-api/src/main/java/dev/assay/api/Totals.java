package dev.assay.api;

/** The summed statistics of some rows: one row, a group, a resample or the corpus. */
public interface Totals {
    /** Returns a statistic's sum, by its position in the {@link Layout}. */
    double get(int statistic);

    /** Returns how many rows were summed, which is at least 1. Undefined rows are not among them. */
    long rows();

    /** Returns how many statistics follow the layout's, from {@link Scorer#statisticsOf}. A single row has none. */
    default int categoryStatistics() {
        return 0;
    }
}
