package dev.assay.metrics.bleu;

import dev.assay.api.Layout;
import dev.assay.api.Scores;
import dev.assay.api.Totals;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** BLEU's statistics, and the way from their sums to a score. */
final class BleuFormula {
    static final int PREDICTION_LENGTH = 0;
    static final int REFERENCE_LENGTH = 1;

    private final int orders;
    private final List<Double> weights;
    private final Smoothing smoothing;
    private final double smoothValue;

    /** No weights means uniform ones. */
    BleuFormula(int orders, List<Double> weights, Smoothing smoothing, double smoothValue) {
        this.orders = orders;
        this.weights = weights;
        this.smoothing = smoothing;
        this.smoothValue = smoothValue;
    }

    static int matches(int order) {
        return 2 * order;
    }

    static int ngrams(int order) {
        return 2 * order + 1;
    }

    int orders() {
        return orders;
    }

    Layout layout() {
        List<String> statistics = new ArrayList<>(List.of("hyp_len", "ref_len"));
        List<String> values = new ArrayList<>(List.of("bp"));
        for (int n = 1; n <= orders; n++) {
            Collections.addAll(statistics, "matches" + n, "ngrams" + n);
            values.add("p" + n);
        }
        Collections.addAll(values, "hyp_len", "ref_len");
        return Layout.statistics(statistics.toArray(new String[0])).withValues(values.toArray(new String[0]));
    }

    /** With effective order, the orders that the prediction is too short to have are left out of the mean. */
    void score(Totals totals, boolean effectiveOrder, Scores out) {
        double[] precisions = new double[orders];
        int reached = precisions(totals, precisions);
        double penalty = brevityPenalty(totals.get(PREDICTION_LENGTH), totals.get(REFERENCE_LENGTH));
        out.score(reached == 0 ? 0 : penalty * mean(precisions, effectiveOrder ? reached : orders));
        out.value(0, penalty);
        for (int n = 1; n <= orders; n++) {
            out.value(n, precisions[n - 1]);
        }
        out.value(orders + 1, totals.get(PREDICTION_LENGTH));
        out.value(orders + 2, totals.get(REFERENCE_LENGTH));
        if (!effectiveOrder && reached > 0 && reached < orders) {
            out.warn(
                    "bleu-short-predictions",
                    "No prediction is as long as BLEU's longest n-gram, so corpus BLEU is 0. Lower max_ngram_order, or use chrf or token_f1.");
        }
    }

    static double brevityPenalty(double predictionLength, double referenceLength) {
        if (predictionLength >= referenceLength) {
            return 1;
        }
        return predictionLength == 0 ? 0 : StrictMath.exp(1 - referenceLength / predictionLength);
    }

    /** Fills in the smoothed precisions, from 0 to 100, and returns how many orders have one. */
    int precisions(Totals totals, double[] precisions) {
        if (totals.get(matches(1)) == 0 && smoothing != Smoothing.ADD_ONE) {
            return 0;
        }
        double halving = 1;
        for (int n = 1; n <= orders; n++) {
            double added = smoothing == Smoothing.ADD_ONE ? 1 : smoothing == Smoothing.ADD_K && n > 1 ? smoothValue : 0;
            double matches = totals.get(matches(n)) + added;
            double ngrams = totals.get(ngrams(n)) + added;
            if (ngrams == 0) {
                return n - 1;
            }
            if (matches > 0) {
                precisions[n - 1] = 100 * matches / ngrams;
            } else if (smoothing == Smoothing.EXP) {
                halving *= 2;
                precisions[n - 1] = 100 / (halving * ngrams);
            } else if (smoothing == Smoothing.FLOOR) {
                precisions[n - 1] = 100 * smoothValue / ngrams;
            }
        }
        return orders;
    }

    private double mean(double[] precisions, int count) {
        double logSum = 0;
        if (weights.isEmpty()) {
            for (int i = 0; i < count; i++) {
                logSum += StrictMath.log(precisions[i]);
            }
            return StrictMath.exp(logSum / count);
        }
        double used = 0;
        double all = 0;
        for (int i = 0; i < orders; i++) {
            double weight = weights.get(i);
            all += weight;
            if (i < count && weight > 0) {
                used += weight;
                logSum += weight * StrictMath.log(precisions[i] / 100);
            }
        }
        return used == 0 ? 0 : 100 * StrictMath.exp(logSum * all / used);
    }
}
