package dev.assay.metrics.rouge;

import dev.assay.api.Batch;
import dev.assay.api.Explanation;
import dev.assay.api.Row;
import dev.assay.api.Stats;
import dev.assay.metrics.text.internal.TokenizedPairs;
import dev.assay.metrics.text.internal.TokenizedRow;
import java.util.List;

/** One way of counting what a prediction shares with a reference. */
interface Measure {
    /** Returns a counter that uses this thread's buffers. */
    Counter counter(Batch rows);

    /** Prepares to count every candidate against every reference. */
    default PairCounters counters(TokenizedPairs pairs) {
        return (candidate, rows) -> counter(rows);
    }

    /** Shows what was counted between the prediction's terms and those of one reference. */
    void explain(
            TokenizedRow row,
            int reference,
            List<String> predictionTerms,
            List<String> referenceTerms,
            Explanation out);

    /** Turns hits over a size into a precision or a recall. */
    default double share(double hits, double size) {
        return size == 0 ? 0 : hits / size;
    }

    /** Returns the most tokens that a text may have, which bounds the time of a quadratic measure. */
    default int tokenLimit() {
        return Integer.MAX_VALUE;
    }

    /** Returns whether the Perl script rounds this measure's recall before it picks the best reference. */
    default boolean ranksRounded() {
        return false;
    }

    /** Warns if the row's score is probably not what the user thinks. */
    default void check(Row row, TokenizedRow tokens, int index, Stats out) {}

    interface Counter {
        void count(TokenizedRow row, int reference, Overlap out);
    }

    interface PairCounters {
        /** Returns a counter for one candidate's row, on this thread. */
        Counter of(int candidate, Batch rows);
    }
}
