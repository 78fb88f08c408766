package dev.assay.internal.agree;

import java.util.LinkedHashMap;
import java.util.Map;

/** How well a metric orders systems: their corpus scores against their mean labels. */
final class SystemAgreement {
    /** Any two points lie on a line. */
    static final int FEWEST_TO_CORRELATE = 3;

    private SystemAgreement() {}

    /** Returns the figures that the systems define, by their names in JSON. */
    static Map<String, Double> figures(double[] scores, double[] labels) {
        int pairs = 0;
        int alike = 0;
        for (int one = 0; one < scores.length; one++) {
            for (int other = 0; other < one; other++) {
                pairs++;
                alike += Math.signum(scores[one] - scores[other]) == Math.signum(labels[one] - labels[other]) ? 1 : 0;
            }
        }
        Map<String, Double> figures = new LinkedHashMap<>();
        if (scores.length >= FEWEST_TO_CORRELATE) {
            figures.put("pearson", Column.correlation(scores, labels));
        }
        figures.put("pairwise_accuracy", (double) alike / pairs);
        figures.values().removeIf(figure -> !Double.isFinite(figure));
        return figures;
    }
}
