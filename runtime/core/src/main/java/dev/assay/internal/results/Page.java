package dev.assay.internal.results;

import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import org.jspecify.annotations.Nullable;

/**
 * What the HTML page shows beyond the report.
 *
 * @param metrics the first system's results with intervals, which the page has even if the report does not
 */
public record Page(Map<String, MetricResult> metrics, List<Section> sections) {
    /** The figures of a histogram are whole multiples of one over this. */
    public static final long UNIT = 100_000_000;

    /**
     * One metric's row scores or, for a system other than the first, their differences from the first's.
     *
     * @param counts how many rows have each figure, in {@link #UNIT}s
     * @param worst the worst rows, or the largest regressions
     * @param best the largest gains, of which only a comparison has any
     */
    public record Section(String key, int system, SortedMap<Long, Long> counts, List<Row> worst, List<Row> best) {}

    /** {@code versions} holds the row itself, or the baseline's version and then the system's. */
    public record Row(long number, String id, List<String> groups, List<Version> versions) {}

    /**
     * A row that was too long to keep has only its score.
     *
     * @param bestReference the index of the reference that the metric found best, or -1 if it names none
     */
    public record Version(
            double score,
            boolean kept,
            @Nullable String prediction,
            List<String> references,
            int bestReference,
            List<Block> blocks) {}
}
