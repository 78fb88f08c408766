package dev.assay.metrics.meteor;

/** The way from an alignment to a score, with its operations in NLTK's order. */
record Formula(double alpha, double beta, double gamma) {
    double score(Alignment alignment) {
        return alignment.matches() == 0 ? 0 : (1 - penalty(alignment)) * mean(alignment);
    }

    double mean(Alignment alignment) {
        double precision = alignment.precision();
        double recall = alignment.recall();
        return precision * recall / (alpha * precision + (1 - alpha) * recall);
    }

    double penalty(Alignment alignment) {
        return gamma * StrictMath.pow((double) alignment.chunks() / alignment.matches(), beta);
    }
}
