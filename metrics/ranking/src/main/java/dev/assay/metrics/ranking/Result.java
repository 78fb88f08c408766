package dev.assay.metrics.ranking;

import dev.assay.api.BadRowException;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A retrieved item with its score, ordered as trec_eval orders a run: best score first, then by id, descending. */
record Result(String id, double score) implements Comparable<Result> {
    static Result of(Map.Entry<?, ?> entry) {
        return new Result(String.valueOf(entry.getKey()), scoreOf(entry.getValue()));
    }

    static double scoreOf(@Nullable Object value) {
        double score = value instanceof Number number ? number.doubleValue() : Double.NaN;
        if (!Double.isNaN(score)) {
            return score;
        }
        throw new BadRowException("\"scores\" has an id whose score is not a number. Write it as {\"id\": 0.5, ...}.");
    }

    @Override
    public int compareTo(Result other) {
        // Not Double.compare, which tells 0.0 from -0.0.
        if (score != other.score) {
            return score > other.score ? -1 : 1;
        }
        return compareAsUtf8(other.id, id);
    }

    private static int compareAsUtf8(String a, String b) {
        for (int i = 0; i < Math.min(a.length(), b.length()); i++) {
            if (a.charAt(i) != b.charAt(i)) {
                return Integer.compare(a.codePointAt(i), b.codePointAt(i));
            }
        }
        return a.length() - b.length();
    }
}
