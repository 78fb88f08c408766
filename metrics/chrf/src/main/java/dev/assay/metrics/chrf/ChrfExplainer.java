package dev.assay.metrics.chrf;

import dev.assay.api.Explanation;
import dev.assay.api.Row;
import dev.assay.metrics.text.internal.Analyzer;
import dev.assay.metrics.text.internal.Characters;
import dev.assay.metrics.text.internal.NgramTable;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Shows one row's counts at each order, and how they combine. */
final class ChrfExplainer {
    private final ChrfFormula formula;
    private final Characters characters;
    private final Analyzer words;

    ChrfExplainer(ChrfFormula formula, Characters characters, Analyzer words) {
        this.formula = formula;
        this.characters = characters;
        this.words = words;
    }

    void explain(Row row, int reference, double[] statistics, Explanation out) {
        out.bestReference(reference);
        if (row.references().size() > 1) {
            out.note("Reference " + (reference + 1) + " scores highest, so it is the one that counts.");
        }
        String expected = row.references().get(reference);
        if (formula.charOrders > 0) {
            new SharedCharacters(characters, formula.charOrders).show(row.prediction(), expected, out);
        }
        if (formula.wordOrders > 0) {
            markWords(words.terms(row.prediction()), words.terms(expected), out);
        }
        out.table(
                "Counts",
                List.of("n-gram", "matches", "in prediction", "in reference", "precision", "recall"),
                counts(statistics));
        if (formula.epsSmoothing) {
            out.note(String.format(
                    Locale.ROOT, "chrF is 100 times the mean of each order's F-score, with beta = %s.", formula.beta));
        } else {
            out.note(String.format(
                    Locale.ROOT,
                    "Over the orders that both texts have, mean precision P = %.4f and mean recall R = %.4f.",
                    ChrfFormula.mean(statistics, ChrfFormula.PREDICTED),
                    ChrfFormula.mean(statistics, ChrfFormula.REFERENCE)));
            out.note(String.format(
                    Locale.ROOT,
                    "chrF = 100 (1 + beta^2) P R / (beta^2 P + R) = %.4f, with beta = %s.",
                    formula.score(statistics),
                    formula.beta));
        }
    }

    private List<List<Object>> counts(double[] statistics) {
        List<List<Object>> rows = new ArrayList<>();
        for (int order = 0; order < formula.orders(); order++) {
            int at = order * ChrfFormula.PER_ORDER;
            long matches = (long) statistics[at + ChrfFormula.MATCHES];
            long predicted = (long) statistics[at + ChrfFormula.PREDICTED];
            long expected = (long) statistics[at + ChrfFormula.REFERENCE];
            String name = order < formula.charOrders
                    ? "character " + (order + 1)
                    : "word " + (order - formula.charOrders + 1);
            rows.add(List.of(name, matches, predicted, expected, share(matches, predicted), share(matches, expected)));
        }
        return rows;
    }

    private static Object share(long matches, long total) {
        return total == 0 ? "-" : (Object) ((double) matches / total);
    }

    private static void markWords(List<String> prediction, List<String> reference, Explanation out) {
        out.matches(
                "Prediction, shared words", prediction, NgramTable.mark(prediction, 1, NgramTable.count(reference, 1)));
        out.matches(
                "Reference, shared words", reference, NgramTable.mark(reference, 1, NgramTable.count(prediction, 1)));
    }
}
