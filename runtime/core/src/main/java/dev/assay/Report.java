package dev.assay;

import dev.assay.api.UsageException;
import dev.assay.spi.render.Figures;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;

/** The outcome of scoring. A number that JSON shows as null is NaN or infinite here. */
public interface Report extends Outcome {
    /** Returns how many rows were read and not skipped. */
    long rows();

    /** Returns how many bad rows were skipped. */
    long skipped();

    /** Returns each metric's result by its key, in the order asked for. */
    Map<String, ? extends Result> metrics();

    /** Returns the results for each value of the field that was grouped by, in order of value. */
    Map<String, ? extends Group> groups();

    @Override
    List<? extends Warning> warnings();

    @Override
    String toJson();

    /**
     * Returns the score under a key, such as {@code bleu} or {@code mrr@10}, or a value under a name such as
     * {@code rouge1.recall}.
     *
     * @throws UsageException if the report has no such key
     */
    default double score(String key) {
        Double figure = MetricResult.figure(metrics(), key);
        if (figure == null) {
            String owner = MetricResult.keyOf(metrics().keySet(), key);
            Result result = metrics().get(owner);
            String known = result == null || result.values().isEmpty()
                    ? String.join(", ", metrics().keySet())
                    : owner + "."
                            + String.join(", " + owner + ".", result.values().keySet());
            throw new UsageException("the report has no \"" + key + "\". It has: " + known + ".");
        }
        return figure;
    }

    /** One metric's result. */
    interface Result {
        /** Returns the spec that reproduces the score. */
        String signature();

        /** Returns the score. */
        double score();

        /** Returns the numbers reported beside the score, such as precision and recall. */
        Map<String, Double> values();

        /** Returns the 95% interval, if it was asked for. */
        Optional<? extends Interval> ci95();
    }

    /** The two ends of an interval. */
    interface Interval {
        /** Returns the lower end. */
        double low();

        /** Returns the upper end. */
        double high();
    }

    /** The rows that share one value of each field that was grouped by. */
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

        /** Returns the message with the first few rows that it concerns. */
        default String describe() {
            int named = Math.min(5, rows().size());
            String start = count() == 1 ? " (row " : " (" + Figures.rows(count()) + ": ";
            StringJoiner list = new StringJoiner(", ", start, count() > named ? ", ...)" : ")");
            for (long row : rows().subList(0, named)) {
                list.add(Long.toString(row));
            }
            return count() == 0 ? message() : message() + list;
        }
    }
}
