package dev.assay.api;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * A metric with its options settled. One scorer serves many threads and runs at once, so it keeps no changing state of
 * its own: see {@link Batch#scratch}.
 */
public interface Scorer extends AutoCloseable {
    /** Returns the names of the statistics and of the values reported beside the score. */
    Layout layout();

    /**
     * Writes each row's statistics. They must depend on that row alone. If this throws, the engine measures the batch's
     * rows again one at a time, to name the row at fault.
     *
     * @throws BadRowException if a row cannot be scored as it is
     */
    void measure(Batch rows, Stats out);

    /** Turns the summed statistics of one or more rows into a score and its values. */
    void score(Totals totals, Scores out);

    /** Scores a single row. Override this where a row is not scored like a corpus of one. */
    default void scoreRow(Totals row, Scores out) {
        score(row, out);
    }

    /**
     * Turns categories into more statistics for {@link #score}, once all rows are measured. Groups, intervals and tests
     * then sum those like any other.
     *
     * @param categories all that the corpus's rows were given by {@link Stats#category}
     * @return by category, the positions to which each such row adds 1. They start after the layout's last.
     * @throws UsageException if there are too many
     */
    default Map<String, int[]> statisticsOf(Set<String> categories) {
        return Map.of();
    }

    /** Shows what the rows of each category say of a corpus, for the report. It is called only if some row has one. */
    default void summarize(Counts categories, Explanation out) {}

    /** Returns the look at the first rows that must come before any is measured, if an option depends on them. */
    default Optional<Preview> preview() {
        return Optional.empty();
    }

    /** Returns the pass over all rows that must come before any is measured, if the metric needs one. */
    default Optional<Prepass> prepass() {
        return Optional.empty();
    }

    /**
     * Returns the scorer to use where each model is a system, and the baseline is the same metric with another model. It
     * has the same layout, and is not closed. By default there is none: most scores judge a text, and not the model.
     *
     * @throws UsageException if these two models cannot be compared
     */
    default Optional<Scorer> rivalOf(Scorer baseline) {
        return Optional.empty();
    }

    /**
     * Prepares texts for {@code Evaluator.pairwise}, if the metric has a faster way than to measure each pair as a row.
     * Neither list is empty. If the metric has a pre-pass, the scorer that it returned is the one asked.
     */
    default Optional<Pairwise> pairwise(List<String> candidates, List<String> references) {
        return Optional.empty();
    }

    /** Shows the working for a batch's only row, so that a person can check its score by hand. */
    default void explain(Batch row, Explanation out) {}

    /** Returns the most rows that a batch should hold. A slow metric lowers it, so that progress and deadlines show. */
    default int batchRows() {
        return Integer.MAX_VALUE;
    }

    /**
     * Returns how many rows a run should measure at once, up to 1,024, or 0 to leave that to the cores. It suits a metric
     * that waits for a service: each row is then a batch, on a thread of its own, so {@link #measure} can simply block.
     * Where several metrics of a run give a number, the lowest holds.
     */
    default int rowsInFlight() {
        return 0;
    }

    /** Frees what {@link Metric#open} took. */
    @Override
    default void close() {}
}
