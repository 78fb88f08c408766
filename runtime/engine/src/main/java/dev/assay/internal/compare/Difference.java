package dev.assay.internal.compare;

import dev.assay.internal.stats.Range;

/** A system's score less the baseline's. {@code pAdjusted} has Holm's correction across the systems. */
public record Difference(double delta, Range ci95, double pValue, double pAdjusted, boolean higherIsBetter) {
    public static final double SIGNIFICANCE = 0.05;

    public boolean isSignificant() {
        return pAdjusted < SIGNIFICANCE;
    }

    public boolean isBetter() {
        return higherIsBetter ? delta > 0 : delta < 0;
    }

    /** A score that turned infinite or undefined for the worse cannot be tested, and must not pass for that reason. */
    public boolean isRegression() {
        return !isBetter() && (isSignificant() || Double.isInfinite(delta));
    }

    public String verdict() {
        if (Double.isNaN(pAdjusted) && !isRegression()) {
            return "not testable";
        }
        return isRegression() ? "worse" : isSignificant() ? "better" : "no clear difference";
    }
}
