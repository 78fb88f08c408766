package dev.assay.internal.results;

/** An interval. Its ends are NaN where there is nothing to resample. */
public record Range(double low, double high) {
    public static final Range NONE = new Range(Double.NaN, Double.NaN);
}
