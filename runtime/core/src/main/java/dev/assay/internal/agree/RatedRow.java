package dev.assay.internal.agree;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What is kept of a row.
 *
 * @param cluster a number that related rows share
 * @param system blank unless the request names a field of systems
 * @param label NaN if the row has none
 * @param scores by metric; NaN where a metric gave none
 * @param texts the starts of a labelled row's texts by their titles, if a page may show them
 */
@SuppressWarnings("ArrayRecordComponent") // A list would box the scores of a million rows.
public record RatedRow(
        long number,
        @Nullable Object id,
        long cluster,
        String system,
        double label,
        double[] scores,
        Map<String, String> texts) {

    boolean isLabelled() {
        return !Double.isNaN(label);
    }

    boolean hasScore(int metric) {
        return Double.isFinite(scores[metric]);
    }
}
