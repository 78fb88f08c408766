package dev.assay.metrics.bleu;

/** The values of the {@code smooth_method} option (Chen and Cherry, 2014). */
enum Smoothing {
    EXP,
    FLOOR,
    ADD_K,
    /** Unlike add-k, this smooths single words too, as TensorFlow's script does. */
    ADD_ONE,
    NONE;

    @Override
    public String toString() {
        return name().replace('_', '-');
    }
}
