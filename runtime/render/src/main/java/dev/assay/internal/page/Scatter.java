package dev.assay.internal.page;

import dev.assay.spi.render.Figures;
import dev.assay.spi.render.Texts;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;

/** Plots rows by two figures. Rows that fall close together share one larger dot, which bounds the page's size. */
final class Scatter {
    // The drawing's size and the edges of its plotting area, in the SVG's units.
    private static final int WIDTH = 480;
    private static final int HEIGHT = 290;
    private static final int LEFT = 72;
    private static final int RIGHT = 456;
    private static final int TOP = 14;
    private static final int BOTTOM = 238;

    /** The side of the square whose rows share a dot. */
    private static final int CELL = 8;

    private static final int LONGEST_TITLE = 36;

    private record Axis(double low, double high) {
        static Axis of(double[] figures) {
            DoubleSummaryStatistics all = Arrays.stream(figures).summaryStatistics();
            double margin = all.getMin() < all.getMax() ? 0 : Math.max(1, Math.abs(all.getMin()) / 2);
            return new Axis(all.getMin() - margin, all.getMax() + margin);
        }

        double share(double figure) {
            return (figure - low) / (high - low);
        }

        /** Returns two to six round figures that lie on the axis. */
        List<BigDecimal> ticks() {
            double least = (high - low) / 5;
            int exponent = (int) Math.floor(Math.log10(least));
            double leading = least / Math.pow(10, exponent);
            BigDecimal step = BigDecimal.valueOf(leading <= 1 ? 1 : leading <= 2 ? 2 : leading <= 5 ? 5 : 10)
                    .scaleByPowerOfTen(exponent);
            List<BigDecimal> ticks = new ArrayList<>();
            BigDecimal tick = BigDecimal.valueOf(low)
                    .divide(step, 0, RoundingMode.CEILING)
                    .multiply(step);
            for (; tick.compareTo(BigDecimal.valueOf(high)) <= 0; tick = tick.add(step)) {
                ticks.add(tick.stripTrailingZeros());
            }
            return ticks;
        }
    }

    private Scatter() {}

    static void draw(String xTitle, double[] xs, String yTitle, double[] ys, Html out) {
        if (xs.length == 0) {
            out.element("p class=faint", "No row has both figures.");
            return;
        }
        Axis across = Axis.of(xs);
        Axis up = Axis.of(ys);
        out.raw("<figure style='max-width:600px'><svg role=img viewBox='0 0 " + WIDTH + " " + HEIGHT + "'")
                .raw(" font-size=12 text-anchor=middle style='fill:var(--faint)'>")
                .element("title", yTitle + " against " + xTitle);
        for (BigDecimal tick : across.ticks()) {
            long x = Math.round(x(across.share(tick.doubleValue())));
            rule("M" + x + " " + TOP + "V" + BOTTOM, out).element("text x=" + x + " y=" + (BOTTOM + 24), label(tick));
        }
        for (BigDecimal tick : up.ticks()) {
            long y = Math.round(y(up.share(tick.doubleValue())));
            rule("M" + LEFT + " " + y + "H" + RIGHT, out)
                    .element("text text-anchor=end x=" + (LEFT - 14) + " y=" + (y + 4), label(tick));
        }
        out.element("text x=" + (LEFT + RIGHT) / 2 + " y=" + (HEIGHT - 8), Texts.shorten(xTitle, LONGEST_TITLE))
                .element(
                        "text transform='rotate(-90)' y=14 x=" + -(TOP + BOTTOM) / 2,
                        Texts.shorten(yTitle, LONGEST_TITLE));
        dots(
                Arrays.stream(xs).map(figure -> x(across.share(figure))).toArray(),
                Arrays.stream(ys).map(figure -> y(up.share(figure))).toArray(),
                out);
        out.raw("</svg>")
                .element("figcaption", Figures.rows(xs.length) + ". A larger dot stands for more of them.")
                .raw("</figure>");
    }

    /** A dot lies at the mean place of its rows. */
    private static void dots(double[] xs, double[] ys, Html out) {
        int columns = WIDTH / CELL;
        int[] counts = new int[columns * (HEIGHT / CELL)];
        double[] xSums = new double[counts.length];
        double[] ySums = new double[counts.length];
        for (int i = 0; i < xs.length; i++) {
            int cell = ((int) (ys[i] / CELL)) * columns + (int) (xs[i] / CELL);
            counts[cell]++;
            xSums[cell] += xs[i];
            ySums[cell] += ys[i];
        }
        int most = Math.max(16, Arrays.stream(counts).max().orElseThrow());
        out.raw("<g style='fill:rgb(var(--accent)/.5)'>");
        for (int cell = 0; cell < counts.length; cell++) {
            int count = counts[cell];
            if (count > 0) {
                out.raw("<circle cx=" + Math.round(xSums[cell] / count) + " cy=" + Math.round(ySums[cell] / count)
                                + " r=" + Figures.fixed(Math.max(1.5, 11 * Math.sqrt((double) count / most)), 1) + ">")
                        .element("title", Figures.rows(count))
                        .raw("</circle>");
            }
        }
        out.raw("</g>");
    }

    private static Html rule(String path, Html out) {
        return out.raw("<path d='" + path + "' style='stroke:var(--line)'/>");
    }

    private static String label(BigDecimal tick) {
        return Math.abs(tick.scale()) > 4 ? tick.toString().replace("E+", "e") : tick.toPlainString();
    }

    private static double x(double share) {
        return LEFT + share * (RIGHT - LEFT);
    }

    private static double y(double share) {
        return BOTTOM - share * (BOTTOM - TOP);
    }
}
