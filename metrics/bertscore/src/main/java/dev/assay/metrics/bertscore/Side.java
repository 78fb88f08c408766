package dev.assay.metrics.bertscore;

import java.util.Arrays;
import java.util.stream.IntStream;

/** One of two texts being matched: each token's weight, its partner in the other text, and their cosine. */
final class Side {
    final Tokens tokens;
    final double[] weights;
    /** -1 for a token that has no partner, whose cosine is 0. */
    final int[] partners;

    final double[] cosines;

    Side(Tokens tokens, TokenWeights weighting) {
        this.tokens = tokens;
        weights = new double[tokens.size()];
        Arrays.setAll(weights, i -> weighting.of(tokens, i));
        partners = new int[tokens.size()];
        Arrays.fill(partners, -1);
        cosines = new double[tokens.size()];
    }

    /** Gives a token a partner, unless it has a better one. */
    void offer(int token, int partner, double cosine) {
        if (partners[token] < 0 || cosine > cosines[token]) {
            partners[token] = partner;
            cosines[token] = cosine;
        }
    }

    int[] ordinaryTokens() {
        return IntStream.range(0, tokens.size()).filter(tokens::isOrdinary).toArray();
    }

    double totalWeight() {
        return Arrays.stream(weights).sum();
    }

    /** Returns the weighted mean cosine: precision for a prediction, recall for a reference. */
    double mean() {
        double sum = 0;
        double total = 0;
        for (int i = 0; i < weights.length; i++) {
            sum += weights[i] * cosines[i];
            total += weights[i];
        }
        return total == 0 ? 0 : sum / total;
    }
}
