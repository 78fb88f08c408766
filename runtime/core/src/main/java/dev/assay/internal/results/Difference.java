package dev.assay.internal.results;

/** A system's score beside the baseline's. {@code pAdjusted} has Holm's correction for the tests made with this one. */
public record Difference(
        double baseline, double score, Range ci95, double pValue, double pAdjusted, boolean higherIsBetter) {
    public static final double SIGNIFICANCE = 0.05;

    public double delta() {
        return score - baseline;
    }

    /** Returns by how much the score is worse than the baseline's, which is negative for a gain. */
    public double drop() {
        return higherIsBetter ? baseline - score : score - baseline;
    }

    public boolean isSignificant() {
        return pAdjusted < SIGNIFICANCE;
    }

    /** Returns whether this test alone, with no correction for others, finds the score better. */
    public boolean isClearlyBetter() {
        return isBetter() && (pValue < SIGNIFICANCE || Double.isInfinite(delta()));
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
