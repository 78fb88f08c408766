package dev.assay.metrics.bertscore;

import dev.assay.api.Encoder;
import dev.assay.api.Explanation;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** A prediction matched with one reference. */
record Alignment(Similarities cosines, Side prediction, Side reference) {
    /** Anything scores 0 against an empty text, as in bert-score. */
    Match match() {
        return hasEmptyText() ? Match.NONE : Match.of(prediction.mean(), reference.mean());
    }

    /** Returns whether a text has tokens but no weight, where bert-score gives NaN. */
    boolean isWeightless() {
        return !hasEmptyText() && (prediction.totalWeight() == 0 || reference.totalWeight() == 0);
    }

    void explain(Encoder encoder, Explanation out) {
        List<String> predicted = labels(encoder, prediction);
        List<String> expected = labels(encoder, reference);
        double[] values = new double[cosines.rows * cosines.columns];
        boolean[] marked = new boolean[values.length];
        for (int i = 0; i < cosines.rows; i++) {
            for (int j = 0; j < cosines.columns; j++) {
                values[i * cosines.columns + j] = cosines.get(i, j);
                marked[i * cosines.columns + j] = (prediction.partners[i] == j && prediction.tokens.isOrdinary(i))
                        || (reference.partners[j] == i && reference.tokens.isOrdinary(j));
            }
        }
        out.matrix("Cosine of each prediction token (down) and reference token", predicted, expected, values, marked);
        if (hasEmptyText()) {
            out.note("A text is empty, so precision, recall and F1 are 0.");
            return;
        }
        tabulate("Precision: the match of each prediction token", prediction, predicted, expected, out);
        tabulate("Recall: the match of each reference token", reference, expected, predicted, out);
        Match match = match();
        out.note(String.format(
                Locale.ROOT,
                "The weighted mean cosines are P = %.4f and R = %.4f, so F1 = 2PR / (P + R) = %.4f",
                match.precision(),
                match.recall(),
                match.f1()));
    }

    private boolean hasEmptyText() {
        return prediction.tokens.isEmpty() || reference.tokens.isEmpty();
    }

    private static List<String> labels(Encoder encoder, Side side) {
        return encoder.spell(side.tokens.ids()).stream()
                .map(token -> token.isBlank() ? "␣" : token.strip())
                .toList();
    }

    private static void tabulate(String title, Side side, List<String> own, List<String> other, Explanation out) {
        List<List<Object>> rows = new ArrayList<>();
        for (int i : side.ordinaryTokens()) {
            String partner = side.partners[i] < 0 ? "(none)" : other.get(side.partners[i]);
            rows.add(List.of(own.get(i), partner, side.cosines[i], side.weights[i]));
        }
        out.table(title, List.of("token", "match", "cosine", "weight"), rows);
    }
}
