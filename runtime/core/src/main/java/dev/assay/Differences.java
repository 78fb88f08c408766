package dev.assay;

import dev.assay.internal.results.Range;
import dev.assay.spi.render.Cell;
import dev.assay.spi.render.Figures;
import dev.assay.spi.render.Plot;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/** Formats one difference from the baseline, and explains a verdict that its interval seems to contradict. */
final class Differences {
    private static final int MOST_DECIMALS = 8;

    /** Why a verdict and its interval disagree. */
    private enum Doubt {
        CORRECTED(
                "†",
                "The interval leaves out 0, but it holds for this one comparison alone."
                        + " The verdict allows for all that were made (Holm's correction), and so needs more evidence."),
        STRICTER(
                "‡",
                "The interval leaves out 0, but it is an estimate from resampled rows."
                        + " The verdict comes from the test, which can be stricter with few rows or when p is near 0.05."),
        LESS_STRICT(
                "§",
                "The interval includes 0, but it is an estimate from resampled rows."
                        + " The verdict comes from the test, which can be less strict with few rows or when p is near 0.05.");

        final String mark;
        final String reason;

        Doubt(String mark, String reason) {
            this.mark = mark;
            this.reason = reason;
        }
    }

    private Differences() {}

    /** Returns the difference with its interval, in the scores' decimals or as many more as show that it is not 0. */
    static Cell delta(Difference difference, int scoreDecimals) {
        int decimals = scoreDecimals;
        while (difference.isSignificant()
                && decimals < MOST_DECIMALS
                && Math.abs(difference.delta()) < Math.pow(10, -decimals)) {
            decimals++;
        }
        Range interval = difference.interval;
        String ends =
                "[" + Figures.signed(interval.low(), decimals) + ", " + Figures.signed(interval.high(), decimals) + "]";
        Cell cell = Cell.figure(Figures.signed(difference.delta(), decimals)).in(difference.finding().tone);
        return Scores.withInterval(cell, ends, difference.delta(), interval, decimals);
    }

    /** Returns a system's difference on a metric, its p-value and its verdict. */
    static List<Cell> cells(Comparison.Entry system, String key) {
        Difference test = system.difference(key);
        Cell p = Cell.figure(Figures.fixed(test.pAdjusted(), 4));
        return List.of(delta(test, Scores.decimals(List.of(system.result(key)))), p, verdict(test));
    }

    /** Returns a scale with 0 in the middle, so that the zeros of all metrics line up. */
    static Plot scale(Stream<Difference> differences, boolean higherIsBetter) {
        double farthest = differences
                .flatMapToDouble(each -> DoubleStream.of(each.delta(), each.interval.low(), each.interval.high()))
                .filter(Double::isFinite)
                .map(Math::abs)
                .max()
                .orElse(0);
        BigDecimal reach = BigDecimal.valueOf(farthest == 0 ? 1 : farthest)
                .round(new MathContext(1, RoundingMode.UP))
                .stripTrailingZeros();
        String label = Math.abs(reach.scale()) < 6
                ? reach.toPlainString()
                : reach.toString().toLowerCase(Locale.ROOT);
        String left = "-" + label + (higherIsBetter ? " worse" : " better");
        String right = (higherIsBetter ? "better +" : "worse +") + label;
        return Plot.scale(-reach.doubleValue(), reach.doubleValue(), true, left, "0", right);
    }

    /** Returns the heading over the p-values. */
    static String pTitle(Collection<List<Comparison.Entry>> standings) {
        boolean corrected = standings.stream().anyMatch(standing -> standing.size() > 2)
                || all(standings).anyMatch(difference -> difference.pAdjusted() > difference.pValue());
        return corrected ? "p (Holm)" : "p";
    }

    /** Returns the verdict, with the mark of its footnote if it has one. */
    static Cell verdict(Difference difference) {
        String mark = doubt(difference).map(doubt -> " " + doubt.mark).orElse("");
        return Cell.text(difference.finding().word + mark).as(Cell.Role.VERDICT).in(difference.finding().tone);
    }

    /** Returns the footnotes that some verdicts refer to. */
    static List<String> footnotes(Collection<List<Comparison.Entry>> standings) {
        return all(standings)
                .flatMap(difference -> doubt(difference).stream())
                .distinct()
                .sorted()
                .map(doubt -> doubt.mark + " " + doubt.reason)
                .toList();
    }

    private static Optional<Doubt> doubt(Difference difference) {
        Range interval = difference.interval;
        if (difference.isSignificant()) {
            return interval.low() <= 0 && interval.high() >= 0 ? Optional.of(Doubt.LESS_STRICT) : Optional.empty();
        }
        boolean leavesOutZero = interval.low() > 0 || interval.high() < 0;
        if (!leavesOutZero || difference.isWorse() || Double.isNaN(difference.pAdjusted())) {
            return Optional.empty();
        }
        return Optional.of(difference.pValue() < Difference.SIGNIFICANCE ? Doubt.CORRECTED : Doubt.STRICTER);
    }

    private static Stream<Difference> all(Collection<List<Comparison.Entry>> standings) {
        return standings.stream().flatMap(List::stream).flatMap(system -> system.differences().values().stream());
    }
}
