package dev.assay.metrics.labels;

/** How many rows had a label on both sides, as their prediction, and as their reference. */
record LabelCounts(double hits, double predicted, double expected) {
    /** A label that was never predicted has a precision of 0, as in scikit-learn. */
    double precision() {
        return predicted == 0 ? 0 : hits / predicted;
    }

    double recall() {
        return hits / expected;
    }

    double f1() {
        return 2 * hits / (predicted + expected);
    }
}
