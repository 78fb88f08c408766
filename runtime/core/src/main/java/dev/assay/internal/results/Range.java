package dev.assay.internal.results;

import dev.assay.Report;
import java.util.List;

/** An interval. Its ends are NaN where there is nothing to resample. */
public record Range(double low, double high) implements Report.Interval {
    public static final Range NONE = new Range(Double.NaN, Double.NaN);

    /** Returns its JSON form. */
    public List<Double> ends() {
        return List.of(low, high);
    }
}
