package dev.assay.internal.page;

import dev.assay.internal.results.Difference;
import dev.assay.internal.results.Figures;
import dev.assay.internal.results.MetricResult;
import dev.assay.internal.results.Range;
import dev.assay.internal.table.Cell;
import dev.assay.internal.table.Scores;
import dev.assay.internal.table.TokenText;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.stream.DoubleStream;

/** A scale that several lines of a table share, each to draw a figure as a dot on its interval. */
final class Plot {
    private final double low;
    private final double high;
    private final String axis;
    private final String frame;

    private Plot(double low, double high, String frame, String... labels) {
        this.low = low;
        this.high = high;
        this.frame = frame;
        Html html = new Html().raw("<div class=scale>");
        for (String label : labels) {
            html.element("span", label);
        }
        this.axis = html.raw("</div>").toString();
    }

    /** Returns a scale with 0 in the middle, so that the zeros of all metrics line up. */
    static Plot ofDifferences(List<Difference> differences, boolean higherIsBetter) {
        double farthest = differences.stream()
                .flatMapToDouble(difference -> finite(difference.delta(), difference.ci95()))
                .map(Math::abs)
                .max()
                .orElse(0);
        BigDecimal reach = BigDecimal.valueOf(farthest == 0 ? 1 : farthest)
                .round(new MathContext(1, RoundingMode.UP))
                .stripTrailingZeros();
        String label = Math.abs(reach.scale()) < 6
                ? reach.toPlainString()
                : reach.toString().toLowerCase(Locale.ROOT);
        return new Plot(
                -reach.doubleValue(),
                reach.doubleValue(),
                "plot zero",
                "-" + label + (higherIsBetter ? " worse" : " better"),
                "0",
                (higherIsBetter ? "better +" : "worse +") + label);
    }

    static Plot ofScores(String key, List<MetricResult> results) {
        DoubleSummaryStatistics range = results.stream()
                .flatMapToDouble(result -> finite(result.score(), result.ci95().orElse(Range.NONE)))
                .summaryStatistics();
        int decimals = Scores.decimals(results);
        return range.getCount() == 0
                ? new Plot(0, 1, "plot")
                : new Plot(
                        range.getMin(),
                        range.getMax(),
                        "plot",
                        Figures.fixed(range.getMin(), decimals),
                        TokenText.shorten(key, 16),
                        Figures.fixed(range.getMax(), decimals));
    }

    String axis() {
        return axis;
    }

    /** The figures stand beside the drawing, so a screen reader can pass over it. */
    String draw(double figure, Range interval, Cell.Tone tone) {
        String line = Double.isNaN(interval.low()) || Double.isNaN(interval.high())
                ? ""
                : "<i style='left:" + percent(share(interval.low())) + ";right:" + percent(1 - share(interval.high()))
                        + "'></i>";
        String dot = Double.isFinite(figure) ? "<b style='left:" + percent(share(figure)) + "'></b>" : "";
        return "<div class='" + frame + " " + TableHtml.classOf(tone) + "' aria-hidden=true>" + line + dot + "</div>";
    }

    private double share(double figure) {
        return high == low ? 0.5 : Math.max(0, Math.min(1, (figure - low) / (high - low)));
    }

    private static String percent(double share) {
        return Figures.fixed(100 * share, 1) + "%";
    }

    private static DoubleStream finite(double figure, Range interval) {
        return DoubleStream.of(figure, interval.low(), interval.high()).filter(Double::isFinite);
    }
}
