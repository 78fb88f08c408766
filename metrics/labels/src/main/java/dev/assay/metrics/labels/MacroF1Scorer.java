package dev.assay.metrics.labels;

import dev.assay.api.Layout;
import dev.assay.api.Scores;
import dev.assay.api.Totals;
import dev.assay.api.UsageException;
import dev.assay.metrics.labels.MacroF1.Average;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Gives each label three statistics, and averages over those listed, or else those that the rows at hand have as references. */
final class MacroF1Scorer extends LabelScorer {
    private static final Layout LAYOUT = Layout.statistics("right").withValues("precision", "recall");

    private static final int FIRST_LABEL = UNKNOWN + 1;
    private static final int HITS = 0;
    private static final int PREDICTED = 1;
    private static final int EXPECTED = 2;
    private static final int PER_LABEL = 3;

    private final Average average;
    /** The number of each label that the spec lists. It is empty if the references decide. */
    private final Map<String, Integer> listed = new HashMap<>();

    MacroF1Scorer(Average average, List<String> labels) {
        this.average = average;
        labels.forEach(label -> listed.put(label, listed.size()));
    }

    @Override
    public Layout layout() {
        return LAYOUT;
    }

    @Override
    public Map<String, int[]> statisticsOf(Set<String> categories) {
        Map<String, Integer> labels = listed.isEmpty() ? Confusion.labelsOf(categories) : listed;
        if (labels.size() > Confusion.MOST_LABELS) {
            throw new UsageException("the references have " + labels.size() + " labels, past macro_f1's limit of "
                    + Confusion.MOST_LABELS + ". Check that they are labels, or use accuracy.");
        }
        Map<String, int[]> statistics = new HashMap<>();
        for (String category : categories) {
            Pair pair = Pair.ofCategory(category);
            Integer label = labels.get(pair.prediction());
            int predicted = label == null ? UNKNOWN : FIRST_LABEL + PER_LABEL * label + PREDICTED;
            Integer reference = labels.get(pair.reference());
            if (reference == null) {
                statistics.put(category, new int[] {predicted});
                continue;
            }
            int own = FIRST_LABEL + PER_LABEL * reference;
            statistics.put(
                    category,
                    pair.isRight()
                            ? new int[] {own + EXPECTED, predicted, own + HITS}
                            : new int[] {own + EXPECTED, predicted});
        }
        return statistics;
    }

    @Override
    public void score(Totals totals, Scores out) {
        double precision = 0;
        double recall = 0;
        double f1 = 0;
        int labels = 0;
        LabelCounts pooled = new LabelCounts(0, 0, 0);
        int end = UNKNOWN + totals.categoryStatistics();
        for (int at = FIRST_LABEL; at < end; at += PER_LABEL) {
            // The statistics stop short if the last listed label is predicted but is no row's reference.
            double expected = at + EXPECTED < end ? totals.get(at + EXPECTED) : 0;
            LabelCounts label = new LabelCounts(totals.get(at + HITS), totals.get(at + PREDICTED), expected);
            if (expected > 0 || !listed.isEmpty()) {
                double weight = average == Average.WEIGHTED ? expected : 1;
                precision += weight * label.precision();
                recall += weight * label.recall();
                f1 += weight * label.f1();
                pooled = pooled.plus(label);
                labels++;
            }
        }
        double weights = average == Average.WEIGHTED ? Math.max(1, pooled.expected()) : Math.max(labels, listed.size());
        boolean pools = average == Average.MICRO;
        out.score(pools ? pooled.f1() : f1 / weights);
        out.value(0, pools ? pooled.precision() : precision / weights);
        out.value(1, pools ? pooled.recall() : recall / weights);
        if (listed.isEmpty()) {
            warnOfUnknownLabels(totals, out);
        }
    }

    /** A row alone has one label, whose precision, recall and F1 are all 1 or all 0. */
    @Override
    public void scoreRow(Totals row, Scores out) {
        out.score(row.get(RIGHT));
        out.value(0, row.get(RIGHT));
        out.value(1, row.get(RIGHT));
    }
}
