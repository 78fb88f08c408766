package dev.assay.internal.table;

import dev.assay.internal.results.Difference;
import dev.assay.internal.results.Figures;
import dev.assay.internal.results.Range;
import dev.assay.internal.results.Standing;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Formats one difference from the baseline, and explains a verdict that its interval seems to contradict. */
public final class Differences {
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
    public static Cell delta(Difference difference, int scoreDecimals) {
        int decimals = scoreDecimals;
        while (difference.isSignificant()
                && decimals < MOST_DECIMALS
                && Math.abs(difference.delta()) < Math.pow(10, -decimals)) {
            decimals++;
        }
        Range interval = difference.ci95();
        String ends =
                "[" + Figures.signed(interval.low(), decimals) + ", " + Figures.signed(interval.high(), decimals) + "]";
        Cell.Spread spread = Cell.Spread.of(difference.delta(), interval, decimals);
        return Cell.figure(Figures.signed(difference.delta(), decimals))
                .in(tone(difference))
                .with(new Cell.Spread(ends, spread.below(), spread.above()));
    }

    public static Cell p(Difference difference) {
        return Cell.figure(Figures.fixed(difference.pAdjusted(), 4));
    }

    /** Returns the heading over the p-values. */
    public static String pTitle(Collection<Standing> standings) {
        boolean corrected =
                standings.stream().anyMatch(standing -> standing.others().size() > 1)
                        || all(standings).anyMatch(difference -> difference.pAdjusted() > difference.pValue());
        return corrected ? "p (Holm)" : "p";
    }

    /** Returns the verdict, with the mark of its footnote if it has one. */
    public static Cell verdict(Difference difference) {
        return Cell.text(difference.verdict()
                        + doubt(difference).map(doubt -> " " + doubt.mark).orElse(""))
                .in(tone(difference));
    }

    /** Returns the footnotes that some verdicts refer to. */
    public static List<String> footnotes(Collection<Standing> standings) {
        return all(standings)
                .flatMap(difference -> doubt(difference).stream())
                .distinct()
                .sorted()
                .map(doubt -> doubt.mark + " " + doubt.reason)
                .toList();
    }

    public static Cell.Tone tone(Difference difference) {
        return difference.isRegression()
                ? Cell.Tone.BAD
                : difference.isSignificant() ? Cell.Tone.GOOD : Cell.Tone.PLAIN;
    }

    private static Optional<Doubt> doubt(Difference difference) {
        Range interval = difference.ci95();
        if (difference.isSignificant()) {
            return interval.low() <= 0 && interval.high() >= 0 ? Optional.of(Doubt.LESS_STRICT) : Optional.empty();
        }
        boolean leavesOutZero = interval.low() > 0 || interval.high() < 0;
        if (!leavesOutZero || difference.isRegression() || Double.isNaN(difference.pAdjusted())) {
            return Optional.empty();
        }
        return Optional.of(difference.pValue() < Difference.SIGNIFICANCE ? Doubt.CORRECTED : Doubt.STRICTER);
    }

    private static Stream<Difference> all(Collection<Standing> standings) {
        return standings.stream()
                .flatMap(standing -> standing.others().stream())
                .flatMap(system -> system.differences().values().stream());
    }
}
