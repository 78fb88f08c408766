package dev.assay.metrics.numeric;

import dev.assay.api.Batch;
import dev.assay.api.Explanation;
import dev.assay.api.Layout;
import dev.assay.api.Message;
import dev.assay.api.Numeral;
import dev.assay.api.Row;
import dev.assay.api.Scorer;
import dev.assay.api.Scores;
import dev.assay.api.Stats;
import dev.assay.api.Totals;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Compares each prediction's number with those of its references. */
final class NumericScorer implements Scorer {
    private static final Layout LAYOUT = Layout.statistics("matches");
    private static final Message PREDICTION_IS_TEXT = Message.of(
            "The prediction has digits but is not just a number, so numeric_match counts it as wrong. For a worked answer or a formula, use the metric math. For the last number in a text, use ",
            Message.setting("extract", "last-number"),
            ".");
    private static final Message REFERENCE_IS_TEXT = Message.of(
            "No reference is just a number, so numeric_match counts any prediction as wrong. For a worked answer or a formula, use the metric math. For the last number in a text, use ",
            Message.setting("extract-references", "last-number"),
            ".");

    private final Tolerance tolerance;

    NumericScorer(Tolerance tolerance) {
        this.tolerance = tolerance;
    }

    @Override
    public Layout layout() {
        return LAYOUT;
    }

    @Override
    public void measure(Batch rows, Stats out) {
        for (int i = 0; i < rows.size(); i++) {
            Row row = rows.row(i);
            Numeral predicted = read(row.prediction());
            if (firstMatch(predicted, row.references()) >= 0) {
                out.set(i, 0, 1);
                continue;
            }
            if (predicted == null && row.prediction().chars().anyMatch(Character::isDigit)) {
                out.warn(i, "numeric-prediction-is-text", PREDICTION_IS_TEXT);
            }
            if (row.references().stream().allMatch(reference -> read(reference) == null)) {
                out.warn(i, "numeric-reference-is-text", REFERENCE_IS_TEXT);
            }
        }
    }

    @Override
    public void score(Totals totals, Scores out) {
        out.score(totals.get(0) / totals.rows());
    }

    @Override
    public void explain(Batch batch, Explanation out) {
        Row row = batch.row(0);
        List<List<Object>> texts = new ArrayList<>();
        texts.add(List.of("prediction", asRead(row.prediction())));
        for (String reference : row.references()) {
            texts.add(List.of("reference " + texts.size(), asRead(reference)));
        }
        out.table("Numbers", List.of("text", "as read"), texts);
        int match = firstMatch(read(row.prediction()), row.references());
        out.note("The prediction matches " + (match < 0 ? "no reference." : "reference " + (match + 1) + "."));
    }

    private int firstMatch(@Nullable Numeral predicted, List<String> references) {
        for (int r = 0; predicted != null && r < references.size(); r++) {
            Numeral expected = read(references.get(r));
            if (expected != null && tolerance.accepts(predicted, expected)) {
                return r;
            }
        }
        return -1;
    }

    private static @Nullable Numeral read(String text) {
        return Numeral.parse(text).orElse(null);
    }

    private static String asRead(String text) {
        return Objects.toString(read(text), "not a number");
    }
}
