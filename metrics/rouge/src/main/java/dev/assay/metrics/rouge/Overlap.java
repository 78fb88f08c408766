package dev.assay.metrics.rouge;

/** What a prediction shares with one reference, and how large each is, in a measure's own units. */
final class Overlap {
    double hits;
    double referenceSize;
    double predictionSize;

    /** What {@code best_recall} divides the hits by. Only the Perl script's W makes it other than the reference's size. */
    double rankingSize;

    void set(double hits, double referenceSize, double predictionSize) {
        this.hits = hits;
        this.referenceSize = referenceSize;
        this.predictionSize = predictionSize;
        this.rankingSize = referenceSize;
    }
}
