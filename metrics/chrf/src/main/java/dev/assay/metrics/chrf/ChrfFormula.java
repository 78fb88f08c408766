package dev.assay.metrics.chrf;

import dev.assay.api.Layout;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** chrF's statistics, three for each character order and then each word order, and the way from them to a score. */
final class ChrfFormula {
    static final int PREDICTED = 0;
    static final int REFERENCE = 1;
    static final int MATCHES = 2;
    static final int PER_ORDER = 3;

    private static final double EPSILON = 1e-16;

    final int charOrders;
    final int wordOrders;
    final double beta;
    final boolean epsSmoothing;

    ChrfFormula(int charOrders, int wordOrders, double beta, boolean epsSmoothing) {
        this.charOrders = charOrders;
        this.wordOrders = wordOrders;
        this.beta = beta;
        this.epsSmoothing = epsSmoothing;
    }

    int orders() {
        return charOrders + wordOrders;
    }

    int width() {
        return PER_ORDER * orders();
    }

    Layout layout() {
        List<String> names = new ArrayList<>();
        for (int order = 0; order < orders(); order++) {
            String name = order < charOrders ? "char" + (order + 1) : "word" + (order - charOrders + 1);
            Collections.addAll(names, name + "_predicted", name + "_reference", name + "_matches");
        }
        return Layout.statistics(names.toArray(new String[0]));
    }

    /** The operations keep sacreBLEU's order, since the last bit can decide which reference is the best. */
    double score(double[] statistics) {
        if (epsSmoothing) {
            return 100 * summedFScores(statistics) / orders();
        }
        double precision = mean(statistics, PREDICTED);
        double recall = mean(statistics, REFERENCE);
        return precision + recall == 0 ? 0 : 100 * fScore(precision, recall);
    }

    /** Returns the mean share of one side's n-grams that match, over the orders that both sides have. */
    static double mean(double[] statistics, int side) {
        double sum = 0;
        int orders = 0;
        for (int at = 0; at < statistics.length; at += PER_ORDER) {
            if (statistics[at + PREDICTED] > 0 && statistics[at + REFERENCE] > 0) {
                sum += statistics[at + MATCHES] / statistics[at + side];
                orders++;
            }
        }
        return orders == 0 ? 0 : sum / orders;
    }

    private double summedFScores(double[] statistics) {
        double sum = 0;
        for (int at = 0; at < statistics.length; at += PER_ORDER) {
            double matches = statistics[at + MATCHES];
            double precision = statistics[at + PREDICTED] > 0 ? matches / statistics[at + PREDICTED] : EPSILON;
            double recall = statistics[at + REFERENCE] > 0 ? matches / statistics[at + REFERENCE] : EPSILON;
            sum += beta * beta * precision + recall > 0 ? fScore(precision, recall) : EPSILON;
        }
        return sum;
    }

    private double fScore(double precision, double recall) {
        double factor = beta * beta;
        return (1 + factor) * precision * recall / (factor * precision + recall);
    }
}
