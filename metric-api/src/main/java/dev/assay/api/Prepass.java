package dev.assay.api;

/** A pass over all rows before any is measured, such as counting document frequencies. */
public interface Prepass {
    /** Adds a batch's share of the counts. Shares are summed across threads and shards. */
    void count(Batch rows, Counts out);

    /** Returns the scorer that measures with the counts of all rows. It has the same layout, and is not closed. */
    Scorer finish(Counts totals);
}
