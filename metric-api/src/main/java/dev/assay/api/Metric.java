package dev.assay.api;

/**
 * A way of scoring rows. List the class in {@code META-INF/services/dev.assay.api.Metric}. Its constructor runs at
 * every start, so it must do no work.
 */
public interface Metric {
    /** The level of this API. The compiler copies the constant into a plugin, which so records what it was built for. */
    int API_LEVEL = 3;

    /** Returns the metric's id, fields, options and range. */
    Descriptor describe();

    /**
     * Returns the descriptor for one choice of options, where the fields, range, direction or key depend on them. It
     * has the same id, rev and options.
     */
    default Descriptor describe(Setup setup) {
        return describe();
    }

    /**
     * Returns a scorer for one choice of options. A model is loaded here.
     *
     * @throws UsageException if the options do not fit together
     * @throws EnvironmentException if something that the metric needs cannot be had
     */
    Scorer open(Setup setup);
}
