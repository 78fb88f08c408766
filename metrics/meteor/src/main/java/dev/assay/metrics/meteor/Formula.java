package dev.assay.metrics.meteor;

/** Turns an alignment into a score. The operations keep NLTK's order, so that they round alike. */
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
