package dev.assay.spi.render;

import java.util.Arrays;
import java.util.List;

/** A scale that the cells of a column share, each to draw a figure as a dot on its interval. */
public final class Plot {
    private final double low;
    private final double high;
    private final boolean marksZero;
    private final List<String> labels;
    private final double[] figures;

    private Plot(double low, double high, boolean marksZero, List<String> labels, double... figures) {
        this.low = low;
        this.high = high;
        this.marksZero = marksZero;
        this.labels = labels;
        this.figures = figures;
    }

    /** Returns a scale with nothing on it, and labels that are spread along it. */
    public static Plot scale(double low, double high, boolean marksZero, String... labels) {
        return new Plot(low, high, marksZero, List.of(labels), Double.NaN, Double.NaN, Double.NaN);
    }

    /** Returns this scale with a figure and its interval on it. */
    public Plot with(double figure, double from, double to) {
        return new Plot(low, high, marksZero, labels, Double.isFinite(figure) ? figure : Double.NaN, from, to);
    }

    /** Returns whether the scale has a line at 0, in its middle. */
    public boolean marksZero() {
        return marksZero;
    }

    /** Returns the scale's labels. */
    public List<String> labels() {
        return labels;
    }

    /** Returns where the figure and its interval's two ends lie, each from 0 to 1, or NaN if it is missing. */
    public double[] places() {
        return Arrays.stream(figures)
                .map(figure -> high == low && !Double.isNaN(figure)
                        ? 0.5
                        : Math.max(0, Math.min(1, (figure - low) / (high - low))))
                .toArray();
    }
}
