package dev.assay.internal.compare;

import dev.assay.internal.stats.Range;

/** A system's score beside the baseline's. {@code pAdjusted} has Holm's correction across the systems. */
public record Difference(
        double baseline, double score, Range ci95, double pValue, double pAdjusted, boolean higherIsBetter) {
    private static final double SIGNIFICANCE = 0.05;

    public double delta() {
        return score - baseline;
    }

    public boolean isSignificant() {
        return pAdjusted < SIGNIFICANCE;
    }

    private boolean isBetter() {
        return higherIsBetter ? score > baseline : score < baseline;
    }

    /** A score that turned infinite or undefined for the worse cannot be tested, and must not pass for that reason. */
    public boolean isRegression() {
        boolean lost = Double.isNaN(score) && !Double.isNaN(baseline);
        return lost || (!isBetter() && (isSignificant() || Double.isInfinite(delta())));
    }

    public String verdict() {
        if (Double.isNaN(pAdjusted) && !isRegression()) {
            return "not testable";
        }
        return isRegression() ? "worse" : isSignificant() ? "better" : "no clear difference";
    }
}
