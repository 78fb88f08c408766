package dev.assay.internal.stats;

import dev.assay.Report;
import java.util.Arrays;

/** An interval. Its ends are NaN where there is nothing to resample. */
public record Range(double low, double high) implements Report.Interval {
    public static final Range NONE = new Range(Double.NaN, Double.NaN);

    /** Returns the middle 95% of some figures, leaving out those that are NaN. */
    public static Range middle95(double[] figures) {
        double[] sorted = Arrays.stream(figures)
                .filter(figure -> !Double.isNaN(figure))
                .sorted()
                .toArray();
        int tail = sorted.length / 40;
        return sorted.length == 0 ? NONE : new Range(sorted[tail], sorted[sorted.length - tail - 1]);
    }
}
