package dev.assay.metrics.json;

import dev.assay.api.Batch;
import dev.assay.api.Explanation;
import dev.assay.api.Layout;
import dev.assay.api.Scorer;
import dev.assay.api.Scores;
import dev.assay.api.Stats;
import dev.assay.api.Totals;
import java.util.List;

/** Compares each row's prediction with its references, whole and leaf by leaf. */
final class JsonScorer implements Scorer {
    private static final Layout LAYOUT =
            Layout.statistics("match", "f1", "valid").withValues("f1", "valid");
    private static final int MATCH = 0;
    private static final int F1 = 1;
    private static final int VALID = 2;

    private final boolean ordered;

    /** How a prediction compares with the reference at an index. */
    private record Result(int reference, boolean equal, double f1) {}

    JsonScorer(boolean ordered) {
        this.ordered = ordered;
    }

    @Override
    public Layout layout() {
        return LAYOUT;
    }

    @Override
    public void measure(Batch rows, Stats out) {
        for (int i = 0; i < rows.size(); i++) {
            int index = i;
            List<Object> references = Sides.references(rows.row(i));
            try {
                Object prediction = Sides.prediction(rows.row(i), references.get(0), () -> warnOfPython(index, out));
                Result best = best(prediction, references);
                out.set(i, MATCH, best.equal ? 1 : 0);
                out.set(i, F1, best.f1);
                out.set(i, VALID, 1);
            } catch (InvalidJson e) {
                out.set(i, VALID, 0);
            }
        }
    }

    @Override
    public void score(Totals totals, Scores out) {
        out.score(totals.get(MATCH) / totals.rows());
        out.value(0, totals.get(F1) / totals.rows());
        out.value(1, totals.get(VALID) / totals.rows());
    }

    @Override
    public void explain(Batch row, Explanation out) {
        List<Object> references = Sides.references(row.row(0));
        try {
            Object prediction = Sides.prediction(
                    row.row(0), references.get(0), () -> out.note("The cell is read as Python prints an object."));
            Result best = best(prediction, references);
            List<Leaf> predicted = leaves(prediction);
            List<Leaf> expected = leaves(references.get(best.reference));
            int shared = predicted.size() - Trees.without(predicted, expected).size();
            out.bestReference(best.reference);
            out.note((best.equal ? "Equal as data. " : "Not equal as data. ") + "The prediction has " + predicted.size()
                    + " leaves, the reference has " + expected.size() + ", and they share " + shared + ".");
            if (!best.equal && best.f1 == 1) {
                out.note("The leaves are the same, but an array groups them into other items.");
            }
            Leaf.showDifferences(predicted, expected, out);
        } catch (InvalidJson e) {
            out.note("The prediction is not valid JSON, as " + e.getMessage() + ". It scores 0.");
        }
    }

    private Result best(Object prediction, List<Object> references) {
        Result best = new Result(0, false, 0);
        for (int r = 0; r < references.size(); r++) {
            Object reference = references.get(r);
            if (prediction.equals(reference)
                    || (!ordered && Trees.unordered(prediction).equals(Trees.unordered(reference)))) {
                return new Result(r, true, 1);
            }
            double f1 = ordered
                    ? 2.0 * Leaf.countShared(prediction, reference) / (Leaf.count(prediction) + Leaf.count(reference))
                    : Trees.f1(leaves(prediction), leaves(reference));
            best = f1 > best.f1 ? new Result(r, false, f1) : best;
        }
        return best;
    }

    private List<Leaf> leaves(Object tree) {
        return Leaf.allOf("$", tree, ordered);
    }

    private static void warnOfPython(int row, Stats out) {
        out.warn(
                row,
                "json-from-python",
                "A prediction's cell is not JSON, but was read as the object that Python prints so. If the model"
                        + " wrote it, score a JSON Lines file, where it counts as not valid.");
    }
}
