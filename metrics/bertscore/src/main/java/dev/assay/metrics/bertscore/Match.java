package dev.assay.metrics.bertscore;

/** How well a prediction and a reference match. */
record Match(double precision, double recall, double f1) {
    static final Match NONE = new Match(0, 0, 0);

    static Match of(double precision, double recall) {
        return new Match(
                precision, recall, precision + recall == 0 ? 0 : 2 * precision * recall / (precision + recall));
    }

    /** As in bert-score, each of the three may come from another reference. */
    Match best(Match other) {
        return new Match(Math.max(precision, other.precision), Math.max(recall, other.recall), Math.max(f1, other.f1));
    }

    /** Maps the baseline to 0 and leaves 1 in place. */
    Match rescale(Match baseline) {
        return new Match(
                (precision - baseline.precision) / (1 - baseline.precision),
                (recall - baseline.recall) / (1 - baseline.recall),
                (f1 - baseline.f1) / (1 - baseline.f1));
    }
}
