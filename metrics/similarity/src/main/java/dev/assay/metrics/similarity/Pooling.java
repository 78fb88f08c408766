package dev.assay.metrics.similarity;

import java.util.Locale;

/** The ways to make one vector of a text's token vectors, in the order in which sentence-transformers joins them. */
enum Pooling {
    CLS("cls_token"),
    MAX("max_tokens"),
    MEAN("mean_tokens"),
    MEAN_SQRT_LEN_TOKENS("mean_sqrt_len_tokens"),
    WEIGHTEDMEAN("weightedmean_tokens"),
    LASTTOKEN("lasttoken");

    /** The setting that selects this mode in older files, which lack {@code pooling_mode}. */
    final String flag;

    Pooling(String suffix) {
        flag = "pooling_mode_" + suffix;
    }

    /** Pools one dimension of vectors that lie one after another, passing over the tokens before {@code first}. */
    double pool(float[] vectors, int width, int first, int dimension) {
        int tokens = vectors.length / width;
        double sum = 0;
        double weights = 0;
        double max = Double.NEGATIVE_INFINITY;
        for (int token = first; token < tokens; token++) {
            double value = vectors[token * width + dimension];
            double weight = this == WEIGHTEDMEAN ? token + 1 : 1;
            sum += weight * value;
            weights += weight;
            max = Math.max(max, value);
        }
        return switch (this) {
            case CLS -> vectors[first * width + dimension];
            case MAX -> max;
            case MEAN, WEIGHTEDMEAN -> sum / weights;
            case MEAN_SQRT_LEN_TOKENS -> sum / Math.sqrt(weights);
            case LASTTOKEN -> vectors[(tokens - 1) * width + dimension];
        };
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
