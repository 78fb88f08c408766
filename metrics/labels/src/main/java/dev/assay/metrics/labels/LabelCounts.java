package dev.assay.metrics.labels;

/** How many rows had a label on both sides, as their prediction, and as their reference. */
record LabelCounts(double hits, double predicted, double expected) {
    LabelCounts plus(LabelCounts other) {
        return new LabelCounts(hits + other.hits, predicted + other.predicted, expected + other.expected);
    }

    /** A label that was never predicted has a precision of 0, as in scikit-learn. */
    double precision() {
        return predicted == 0 ? 0 : hits / predicted;
    }

    double recall() {
        return hits == 0 ? 0 : hits / expected;
    }

    double f1() {
        return hits == 0 ? 0 : 2 * hits / (predicted + expected);
    }
}
