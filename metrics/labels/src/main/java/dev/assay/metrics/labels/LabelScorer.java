package dev.assay.metrics.labels;

import dev.assay.api.Batch;
import dev.assay.api.Counts;
import dev.assay.api.Derivation;
import dev.assay.api.Explanation;
import dev.assay.api.Scorer;
import dev.assay.api.Scores;
import dev.assay.api.Stats;
import dev.assay.api.Totals;
import java.util.ArrayList;
import java.util.List;

/** Counts each row under its pair of labels. Which labels there are is known only once all rows are counted. */
abstract class LabelScorer implements Scorer {
    /** The layout's only statistic. */
    static final int RIGHT = 0;

    /** The first statistic that categories give: predictions that are no reference's label. */
    static final int UNKNOWN = 1;

    private static final double MANY_UNKNOWN = 0.1;

    private record Cell(Pair pair, String category) {}

    /** One derivation for both metrics, so that they read a row's labels once between them. */
    private static final Derivation<List<Cell>> CELLS = rows -> {
        List<Cell> cells = new ArrayList<>(rows.size());
        for (int i = 0; i < rows.size(); i++) {
            Pair pair = Pair.of(rows.row(i));
            cells.add(new Cell(pair, pair.category()));
        }
        return cells;
    };

    @Override
    public final void measure(Batch rows, Stats out) {
        List<Cell> cells = rows.derive(CELLS);
        for (int i = 0; i < rows.size(); i++) {
            Pair pair = cells.get(i).pair();
            if (pair.reference().isEmpty()) {
                out.noGold(i, "no-label", "A row was left out because its reference is blank.");
            } else {
                out.set(i, RIGHT, pair.isRight() ? 1 : 0);
                out.category(i, cells.get(i).category());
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
