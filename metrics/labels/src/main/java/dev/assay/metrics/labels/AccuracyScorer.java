package dev.assay.metrics.labels;

import dev.assay.api.Layout;
import dev.assay.api.Scores;
import dev.assay.api.Totals;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/** The mean of the rows. It needs the labels only to notice predictions that are none of them. */
final class AccuracyScorer extends LabelScorer {
    private static final Layout LAYOUT = Layout.statistics("right");

    @Override
    public Layout layout() {
        return LAYOUT;
    }

    @Override
    public Map<String, int[]> statisticsOf(Set<String> categories) {
        Map<String, Integer> labels = Confusion.labelsOf(categories);
        Map<String, int[]> statistics = new HashMap<>();
        for (String category : categories) {
            if (!labels.containsKey(Pair.ofCategory(category).prediction())) {
                statistics.put(category, new int[] {UNKNOWN});
            }
        }
        return statistics;
    }

    @Override
    public void score(Totals totals, Scores out) {
        out.score(totals.get(RIGHT) / totals.rows());
        warnOfUnknownLabels(totals, out);
    }
}
