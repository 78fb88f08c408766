package dev.assay;

import dev.assay.internal.results.Range;
import dev.assay.internal.results.Trees;
import dev.assay.spi.render.Cell;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** How one system's score stands to another's, on the same rows. */
public final class Difference {
    static final double SIGNIFICANCE = 0.05;

    /** What a test found, as a table says it, and as a sentence says it of one system or of several. */
    enum Finding {
        BETTER("better", Cell.Tone.GOOD, "beats", "beat"),
        WORSE("worse", Cell.Tone.BAD, "loses to", "lose to"),
        UNCLEAR(
                "no clear difference",
                Cell.Tone.PLAIN,
                "shows no clear difference from",
                "show no clear difference from"),
        UNTESTABLE("not testable", Cell.Tone.PLAIN, "cannot be tested against", "cannot be tested against");

        final String word;
        final Cell.Tone tone;
        final String ofOne;
        final String ofSeveral;

        Finding(String word, Cell.Tone tone, String ofOne, String ofSeveral) {
            this.word = word;
            this.tone = tone;
            this.ofOne = ofOne;
            this.ofSeveral = ofSeveral;
        }
    }

    final double baseline;
    final double score;
    final Range interval;
    private final double pValue;
    private final double pAdjusted;
    private final boolean higherIsBetter;

    Difference(double baseline, double score, Range interval, double pValue, double pAdjusted, boolean higherIsBetter) {
        this.baseline = baseline;
        this.score = score;
        this.interval = interval;
        this.pValue = pValue;
        this.pAdjusted = pAdjusted;
        this.higherIsBetter = higherIsBetter;
    }

    /** Returns the system's score less the other's. */
    public double delta() {
        return score - baseline;
    }

    /** Returns the 95% interval of {@link #delta}. */
    public Report.Interval ci95() {
        return interval;
    }

    /** Returns the two-sided p-value of this test alone. It is NaN if a score is not finite. */
    public double pValue() {
        return pValue;
    }

    /** Returns the p-value with Holm's correction for the other systems or pairs that were tested. */
    public double pAdjusted() {
        return pAdjusted;
    }

    /** Returns whether the system is better, in the metric's own direction, with {@link #pAdjusted} below 0.05. */
    public boolean isBetter() {
        return isSignificant() && !isWorse();
    }

    /** Returns whether it is worse by the same test, or has alone turned infinite for the worse, or undefined. */
    public boolean isWorse() {
        boolean lost = Double.isNaN(score) && !Double.isNaN(baseline);
        return lost || (!(drop() < 0) && (isSignificant() || Double.isInfinite(delta())));
    }

    /** Returns by how much the score is worse than the baseline's, which is negative for a gain. */
    double drop() {
        return higherIsBetter ? baseline - score : score - baseline;
    }

    boolean isSignificant() {
        return pAdjusted < SIGNIFICANCE;
    }

    /** Returns whether this test alone, with no correction for others, finds the score better. */
    boolean isClearlyBetter() {
        return drop() < 0 && (pValue < SIGNIFICANCE || Double.isInfinite(delta()));
    }

    Finding finding() {
        if (isWorse() || isBetter()) {
            return isWorse() ? Finding.WORSE : Finding.BETTER;
        }
        return Double.isNaN(pAdjusted) ? Finding.UNTESTABLE : Finding.UNCLEAR;
    }

    /** Returns the JSON members of a difference, which are null for a baseline. */
    static Map<String, @Nullable Object> tree(@Nullable Difference test) {
        return Trees.object(
                "delta", test == null ? null : test.delta(),
                "delta_ci95", test == null ? null : test.interval.ends(),
                "p_value", test == null ? null : test.pValue,
                "p_adjusted", test == null ? null : test.pAdjusted);
    }
}
