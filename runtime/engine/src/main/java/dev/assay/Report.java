package dev.assay;

import dev.assay.api.UsageException;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The outcome of scoring. A number that JSON shows as null is NaN or infinite here. */
public interface Report {
    /** Returns how many rows were read and not skipped. */
    long rows();

    /** Returns how many bad rows were skipped. */
    long skipped();

    /** Returns each metric's result by its key, in the order asked for. */
    Map<String, ? extends Result> metrics();

    /** Returns the results for each value of the field that was grouped by, in order of value. */
    Map<String, ? extends Group> groups();

    /** Returns the reasons why a score may not be what the user thinks. */
    List<? extends Warning> warnings();

    /** Returns the report as {@code assay score --format json} prints it. */
    String toJson();

    /**
     * Returns the score under a key, such as {@code bleu} or {@code mrr@10}.
     *
     * @throws UsageException if the report has no such key
     */
    default double score(String key) {
        Result result = metrics().get(key);
        if (result == null) {
            throw new UsageException("the report has no \"" + key + "\". It has: "
                    + String.join(", ", metrics().keySet()) + ".");
        }
        return result.score();
    }

    /** One metric's result. */
    interface Result {
        /** Returns the spec that reproduces the score. */
        String signature();

        /** Returns the score. */
        double score();

        /** Returns the numbers reported beside the score, such as precision and recall. */
        Map<String, Double> values();

        /** Returns the 95% bootstrap interval, if it was asked for. */
        Optional<? extends Interval> ci95();
    }

    /** The two ends of an interval. */
    interface Interval {
        /** Returns the lower end. */
        double low();

        /** Returns the upper end. */
        double high();
    }

    /** The rows that share one value of a field. */
    interface Group {
        /** Returns how many there are. */
        long rows();

        /** Returns each metric's result on them. */
        Map<String, ? extends Result> metrics();
    }

    /** One kind of doubt about the scores. */
    interface Warning {
        /** Returns a short name that programs can rely on. */
        String code();

        /** Returns how many rows it concerns. */
        long count();

        /** Returns the first ten of those rows, counting from 1. */
        List<Long> rows();

        /** Returns the cause and the remedy. */
        String message();
    }
}
