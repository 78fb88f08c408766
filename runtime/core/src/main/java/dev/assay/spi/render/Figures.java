package dev.assay.spi.render;

import dev.assay.api.Descriptor;
import dev.assay.internal.rows.Counted;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.Locale;
import java.util.function.DoubleFunction;

/** Numbers as people read them, in a terminal or on a page. */
public final class Figures {
    private Figures() {}

    /** Gives a score on a scale of 100 two decimals, and one on a scale of 1 four. */
    public static int decimals(Descriptor metric, double score) {
        return (Double.isFinite(metric.max()) ? metric.max() > 10 : Math.abs(score) >= 10) ? 2 : 4;
    }

    public static String fixed(double figure, int decimals) {
        if (!Double.isFinite(figure)) {
            return Double.isNaN(figure) ? "n/a" : figure > 0 ? "inf" : "-inf";
        }
        if (Math.abs(figure) >= 1e12) {
            return String.format(Locale.ROOT, "%.3e", figure);
        }
        return new BigDecimal(figure).setScale(decimals, RoundingMode.HALF_EVEN).toPlainString();
    }

    public static String signed(double figure, int decimals) {
        String text = fixed(figure, decimals);
        return figure > 0 ? "+" + text : text;
    }

    public static String brief(long count) {
        return Counted.digits(count);
    }

    /** Formats a figure whose scale is not known. */
    public static String brief(double figure) {
        return figure == (long) figure && Math.abs(figure) < 1e12
                ? brief((long) figure)
                : fixed(figure, Math.abs(figure) >= 10 ? 2 : 4);
    }

    /** Returns a format under which a column's figures line up. */
    static DoubleFunction<String> alike(double[] column) {
        double[] sizes =
                Arrays.stream(column).filter(Double::isFinite).map(Math::abs).toArray();
        if (Arrays.stream(sizes).allMatch(size -> size == Math.rint(size))) {
            return Figures::brief;
        }
        boolean large = Arrays.stream(sizes).anyMatch(size -> size >= 10)
                && Arrays.stream(sizes).allMatch(size -> size == 0 || size >= 1);
        return figure -> fixed(figure, large ? 2 : 4);
    }

    public static String rows(long count) {
        return Counted.rows(count);
    }
}
