package dev.assay.internal.table;

import dev.assay.internal.results.Figures;
import dev.assay.internal.results.Range;
import org.jspecify.annotations.Nullable;

/** A table's cell. Its text is raw: whoever draws it must make it safe. */
public record Cell(
        String text,
        boolean alignRight,
        Tone tone,
        @Nullable Spread spread) {
    public enum Tone {
        PLAIN,
        STRONG,
        /** The best figure of its column. */
        BEST,
        FAINT,
        GOOD,
        BAD
    }

    /** A figure's interval, by its ends and by how far they lie below and above the figure. */
    public record Spread(String ends, String below, String above) {
        public static Spread of(double figure, Range interval, int decimals) {
            return new Spread(
                    Figures.interval(interval, decimals),
                    Figures.signed(interval.low() - figure, decimals),
                    Figures.signed(interval.high() - figure, decimals));
        }
    }

    public static Cell text(String text) {
        return new Cell(text, false, Tone.PLAIN, null);
    }

    public static Cell figure(String text) {
        return new Cell(text, true, Tone.PLAIN, null);
    }

    public Cell in(Tone other) {
        return new Cell(text, alignRight, other, spread);
    }

    public Cell with(@Nullable Spread other) {
        return new Cell(text, alignRight, tone, other);
    }

    /** Returns the ends of the interval, or nothing if the cell has none. */
    public String ends() {
        return spread == null ? "" : spread.ends();
    }
}
