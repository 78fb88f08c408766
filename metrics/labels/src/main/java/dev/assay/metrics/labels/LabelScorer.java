package dev.assay.metrics.labels;

import dev.assay.api.Batch;
import dev.assay.api.Counts;
import dev.assay.api.Explanation;
import dev.assay.api.Scorer;
import dev.assay.api.Scores;
import dev.assay.api.Stats;
import dev.assay.api.Totals;

/** Counts each row under its pair of labels. Which labels there are is known only once all rows are counted. */
abstract class LabelScorer implements Scorer {
    /** The layout's only statistic. */
    static final int RIGHT = 0;

    /** The first statistic that categories give: predictions that are no reference's label. */
    static final int UNKNOWN = 1;

    private static final double MANY_UNKNOWN = 0.1;

    @Override
    public final void measure(Batch rows, Stats out) {
        for (int i = 0; i < rows.size(); i++) {
            Pair pair = Pair.of(rows.row(i));
            if (pair.reference().isEmpty()) {
                out.noGold(i, "no-label", "A row was left out because its reference is blank.");
            } else {
                out.set(i, RIGHT, pair.isRight() ? 1 : 0);
                out.category(i, pair.category());
            }
        }
    }

    @Override
    public final void explain(Batch row, Explanation out) {
        Pair pair = Pair.of(row.row(0));
        if (pair.isRight()) {
            out.note("Both are the label \"" + pair.reference() + "\".");
        } else {
            out.note("The label is \"" + pair.reference() + "\", and the prediction is "
                    + (pair.prediction().isEmpty() ? "blank or too long for one." : '"' + pair.prediction() + "\"."));
        }
    }

    @Override
    public final void summarize(Counts categories, Explanation out) {
        new Confusion(categories).show(out);
    }

    static void warnOfUnknownLabels(Totals totals, Scores out) {
        if (totals.categoryStatistics() > 0 && totals.get(UNKNOWN) > MANY_UNKNOWN * totals.rows()) {
            out.warn(
                    "unknown-labels",
                    "Over a tenth of the predictions are none of the references' labels, and count as wrong."
                            + " Check that both sides spell the labels alike, or extract the label from the text.");
        }
    }
}
