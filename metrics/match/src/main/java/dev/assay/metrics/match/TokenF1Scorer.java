package dev.assay.metrics.match;

import dev.assay.api.Batch;
import dev.assay.api.Explanation;
import dev.assay.api.Layout;
import dev.assay.api.Scorer;
import dev.assay.api.Scores;
import dev.assay.api.Stats;
import dev.assay.api.Totals;
import dev.assay.metrics.text.internal.Analyzer;
import dev.assay.metrics.text.internal.NgramMatcher;
import dev.assay.metrics.text.internal.NgramTable;
import dev.assay.metrics.text.internal.TokenizedRow;
import java.util.List;
import java.util.Locale;

/** Finds each row's F1, precision and recall against the reference with the best F1, the first on a tie. */
final class TokenF1Scorer implements Scorer {
    private static final int F1 = 0;
    private static final int PRECISION = 1;
    private static final int RECALL = 2;
    private static final Layout LAYOUT =
            Layout.statistics("f1", "precision", "recall").withValues("precision", "recall");

    private record Overlap(int reference, int shared, int predicted, int expected, int bothEmpty) {
        double precision() {
            return shareOf(predicted);
        }

        double recall() {
            return shareOf(expected);
        }

        /** One division, so that equal scores tie exactly. */
        double f1() {
            return shareOf((predicted + expected) / 2.0);
        }

        private double shareOf(double words) {
            if (predicted + expected == 0) {
                return bothEmpty;
            }
            return shared == 0 ? 0 : shared / words;
        }
    }

    private final Analyzer words;
    private final int bothEmpty;

    TokenF1Scorer(Analyzer words, int bothEmpty) {
        this.words = words;
        this.bothEmpty = bothEmpty;
    }

    @Override
    public Layout layout() {
        return LAYOUT;
    }

    @Override
    public void measure(Batch rows, Stats out) {
        TokenizedRow[] tokenized = rows.derive(words);
        NgramMatcher matcher = rows.scratch(NgramMatcher.class, NgramMatcher::new);
        for (int i = 0; i < tokenized.length; i++) {
            Overlap best = best(tokenized[i], matcher);
            out.set(i, F1, best.f1());
            out.set(i, PRECISION, best.precision());
            out.set(i, RECALL, best.recall());
        }
    }

    @Override
    public void score(Totals totals, Scores out) {
        out.score(totals.get(F1) / totals.rows());
        out.value(0, totals.get(PRECISION) / totals.rows());
        out.value(1, totals.get(RECALL) / totals.rows());
    }

    @Override
    public void explain(Batch row, Explanation out) {
        Overlap best = best(row.derive(words)[0], new NgramMatcher());
        List<String> references = row.row(0).references();
        List<String> prediction = words.terms(row.row(0).prediction());
        List<String> reference = words.terms(references.get(best.reference()));
        out.bestReference(best.reference());
        out.matches("Prediction", prediction, NgramTable.mark(prediction, 1, NgramTable.count(reference, 1)));
        out.matches(
                references.size() == 1 ? "Reference" : "Reference " + (best.reference() + 1) + ", the best",
                reference,
                NgramTable.mark(reference, 1, NgramTable.count(prediction, 1)));
        out.note(
                prediction.isEmpty() && reference.isEmpty()
                        ? "Neither text has a word, which counts as " + (bothEmpty == 1 ? "full" : "no") + " agreement."
                        : String.format(
                                Locale.ROOT,
                                "Shared words: %1$d, of %2$d in the prediction and %3$d in the reference. F1 = 2 x %1$d / (%2$d + %3$d) = %4$.4f.",
                                best.shared(),
                                best.predicted(),
                                best.expected(),
                                best.f1()));
    }

    private Overlap best(TokenizedRow row, NgramMatcher matcher) {
        Overlap best = overlap(row, 0, matcher);
        for (int r = 1; r < row.references.length; r++) {
            Overlap other = overlap(row, r, matcher);
            if (other.f1() > best.f1()) {
                best = other;
            }
        }
        return best;
    }

    private Overlap overlap(TokenizedRow row, int reference, NgramMatcher matcher) {
        int[] shared = new int[1];
        matcher.count(row, reference, reference + 1, 1, shared);
        return new Overlap(
                reference, shared[0], row.prediction.ids.length, row.references[reference].ids.length, bothEmpty);
    }
}
