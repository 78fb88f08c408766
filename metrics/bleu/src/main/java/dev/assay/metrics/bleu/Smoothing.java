package dev.assay.metrics.bleu;

/** The values of the {@code smooth_method} option (Chen and Cherry, 2014). */
enum Smoothing {
    EXP,
    FLOOR,
    ADD_K,
    NONE;

    @Override
    public String toString() {
        return name().replace('_', '-');
    }
}
