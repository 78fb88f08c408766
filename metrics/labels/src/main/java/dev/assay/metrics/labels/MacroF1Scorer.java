package dev.assay.metrics.labels;

import dev.assay.api.Layout;
import dev.assay.api.Scores;
import dev.assay.api.Totals;
import dev.assay.api.UsageException;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/** Gives each label three statistics, and averages over the labels that the rows at hand have as references. */
final class MacroF1Scorer extends LabelScorer {
    private static final Layout LAYOUT = Layout.statistics("right").withValues("precision", "recall");

    private static final int FIRST_LABEL = UNKNOWN + 1;
    private static final int HITS = 0;
    private static final int PREDICTED = 1;
    private static final int EXPECTED = 2;
    private static final int PER_LABEL = 3;

    @Override
    public Layout layout() {
        return LAYOUT;
    }

    @Override
    public Map<String, int[]> statisticsOf(Set<String> categories) {
        Map<String, Integer> labels = Confusion.labelsOf(categories);
        if (labels.size() > Confusion.MOST_LABELS) {
            throw new UsageException("the references have " + labels.size() + " labels, past macro_f1's limit of "
                    + Confusion.MOST_LABELS + ". Check that they are labels, or use accuracy.");
        }
        Map<String, int[]> statistics = new HashMap<>();
        for (String category : categories) {
            Pair pair = Pair.ofCategory(category);
            int own = FIRST_LABEL + PER_LABEL * labels.getOrDefault(pair.reference(), 0);
            Integer label = labels.get(pair.prediction());
            int predicted = label == null ? UNKNOWN : FIRST_LABEL + PER_LABEL * label + PREDICTED;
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
        for (int at = FIRST_LABEL; at < UNKNOWN + totals.categoryStatistics(); at += PER_LABEL) {
            LabelCounts label =
                    new LabelCounts(totals.get(at + HITS), totals.get(at + PREDICTED), totals.get(at + EXPECTED));
            if (label.expected() > 0) {
                precision += label.precision();
                recall += label.recall();
                f1 += label.f1();
                labels++;
            }
        }
        out.score(f1 / labels);
        out.value(0, precision / labels);
        out.value(1, recall / labels);
        warnOfUnknownLabels(totals, out);
    }

    /** A row alone has one label, whose precision, recall and F1 are all 1 or all 0. */
    @Override
    public void scoreRow(Totals row, Scores out) {
        out.score(row.get(RIGHT));
        out.value(0, row.get(RIGHT));
        out.value(1, row.get(RIGHT));
    }
}
