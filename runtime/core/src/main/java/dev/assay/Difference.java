package dev.assay;

/** How one system's score stands to another's, on the same rows. */
public final class Difference {
    private final dev.assay.internal.results.Difference test;

    Difference(dev.assay.internal.results.Difference test) {
        this.test = test;
    }

    /** Returns the system's score less the other's. */
    public double delta() {
        return test.delta();
    }

    /** Returns the 95% interval of {@link #delta}. */
    public Report.Interval ci95() {
        return ReportView.interval(test.ci95());
    }

    /** Returns the two-sided p-value of this test alone. It is NaN if a score is not finite. */
    public double pValue() {
        return test.pValue();
    }

    /** Returns the p-value with Holm's correction for the other systems or pairs that were tested. */
    public double pAdjusted() {
        return test.pAdjusted();
    }

    /** Returns whether the system is better, in the metric's own direction, with {@link #pAdjusted} below 0.05. */
    public boolean isBetter() {
        return test.isSignificant() && !test.isRegression();
    }

    /** Returns whether it is worse by the same test, or has alone turned infinite for the worse, or undefined. */
    public boolean isWorse() {
        return test.isRegression();
    }
}
