package dev.assay;

import dev.assay.internal.results.Range;
import dev.assay.spi.render.Cell;
import dev.assay.spi.render.Figures;
import java.util.List;

/** A 95% interval. Its ends are NaN where there is nothing to resample. */
record Ci95(double low, double high) implements Report.Interval {
    static final Ci95 NONE = new Ci95(Double.NaN, Double.NaN);

    Ci95(Range range) {
        this(range.low(), range.high());
    }

    List<Double> ends() {
        return List.of(low, high);
    }

    String format(int decimals) {
        return "[" + Figures.fixed(low, decimals) + ", " + Figures.fixed(high, decimals) + "]";
    }

    /** Returns a figure's cell with this interval, whose ends are shown as {@code text}. */
    Cell around(double figure, Cell cell, String text, int decimals) {
        return cell.with(text, Figures.signed(low - figure, decimals), Figures.signed(high - figure, decimals));
    }
}
