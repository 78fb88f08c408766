package dev.assay.metrics.labels;

/** The values of the {@code average} option, which are scikit-learn's. */
enum Average {
    MACRO,
    WEIGHTED,
    MICRO
}
