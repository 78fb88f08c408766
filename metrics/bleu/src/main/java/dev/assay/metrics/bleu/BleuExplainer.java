package dev.assay.metrics.bleu;

import dev.assay.api.Explanation;
import dev.assay.api.Row;
import dev.assay.api.Totals;
import dev.assay.metrics.text.internal.Analyzer;
import dev.assay.metrics.text.internal.NgramTable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;

/** Shows one row's clipped n-gram counts and brevity penalty. */
final class BleuExplainer {
    private final Analyzer analyzer;
    private final BleuFormula formula;

    BleuExplainer(Analyzer analyzer, BleuFormula formula) {
        this.analyzer = analyzer;
        this.formula = formula;
    }

    void explain(Row row, int referenceLength, Explanation out) {
        List<String> prediction = analyzer.terms(row.prediction());
        List<List<String>> references =
                row.references().stream().map(analyzer::terms).toList();
        int closest = closest(prediction, references);
        boolean[] matched = NgramTable.mark(prediction, 1, highestCounts(references, 1));
        out.bestReference(closest);
        out.matches("Prediction", prediction, matched);
        noteOtherReferences(prediction, matched, references, closest, out);
        for (int r = 0; r < references.size(); r++) {
            out.matches(
                    references.size() == 1 ? "Reference" : "Reference " + (r + 1),
                    references.get(r),
                    NgramTable.mark(references.get(r), 1, NgramTable.count(prediction, 1)));
        }

        double[] statistics = new double[BleuFormula.ngrams(formula.orders()) + 1];
        Map<List<String>, Integer> predicted = new LinkedHashMap<>();
        Map<List<String>, Integer> allowed = new HashMap<>();
        for (int n = 1; n <= formula.orders(); n++) {
            allowed.putAll(highestCounts(references, n));
            for (Map.Entry<List<String>, Integer> gram :
                    NgramTable.count(prediction, n).entrySet()) {
                predicted.put(gram.getKey(), gram.getValue());
                statistics[BleuFormula.matches(n)] += Math.min(gram.getValue(), allowed.getOrDefault(gram.getKey(), 0));
                statistics[BleuFormula.ngrams(n)] += gram.getValue();
            }
        }
        explainPrecisions(statistics, out);
        out.note(penalty(prediction.size(), referenceLength));
        out.note("BLEU is that penalty times the weighted geometric mean of the precisions.");
        out.note(
                "The corpus's BLEU is not the mean of its rows': it sums their counts first, so long rows weigh more and smoothing seldom applies.");
        NgramTable.explain("Clipped n-gram counts", predicted, allowed, out);
    }

    /** A page shows only the closest reference, beside which these marks would look like mistakes. */
    private static void noteOtherReferences(
            List<String> prediction, boolean[] matched, List<List<String>> references, int closest, Explanation out) {
        boolean[] inClosest = NgramTable.mark(prediction, 1, NgramTable.count(references.get(closest), 1));
        List<String> elsewhere = IntStream.range(0, matched.length)
                .filter(i -> matched[i] && !inClosest[i])
                .mapToObj(prediction::get)
                .distinct()
                .toList();
        if (!elsewhere.isEmpty()) {
            out.note("Matched in another reference than reference " + (closest + 1) + ": "
                    + String.join(" ", elsewhere));
        }
    }

    private static String penalty(int length, int referenceLength) {
        if (length >= referenceLength) {
            return "Brevity penalty: 1, as the prediction's " + length + " tokens are no fewer than the reference's "
                    + referenceLength + ".";
        }
        return length == 0
                ? "Brevity penalty: 0, as the prediction has no tokens."
                : String.format(
                        Locale.ROOT,
                        "Brevity penalty: exp(1 - %d/%d) = %.4f.",
                        referenceLength,
                        length,
                        BleuFormula.brevityPenalty(length, referenceLength));
    }

    private void explainPrecisions(double[] statistics, Explanation out) {
        double[] precisions = new double[formula.orders()];
        int reached = formula.precisions(
                new Totals() {
                    @Override
                    public double get(int statistic) {
                        return statistics[statistic];
                    }

                    @Override
                    public long rows() {
                        return 1;
                    }
                },
                precisions);
        List<List<Object>> rows = new ArrayList<>();
        for (int n = 1; n <= Math.max(1, reached); n++) {
            rows.add(List.of(
                    n,
                    (long) statistics[BleuFormula.matches(n)],
                    (long) statistics[BleuFormula.ngrams(n)],
                    precisions[n - 1]));
        }
        out.table("Precisions", List.of("n", "matches", "n-grams", "smoothed precision"), rows);
    }

    /** BLEU counts all references at once, so its best is the one that shares the most n-grams. */
    private int closest(List<String> prediction, List<List<String>> references) {
        List<Integer> shared = references.stream()
                .map(reference -> sharedNgrams(prediction, reference))
                .toList();
        return shared.indexOf(Collections.max(shared));
    }

    private int sharedNgrams(List<String> prediction, List<String> reference) {
        int shared = 0;
        for (int n = 1; n <= formula.orders(); n++) {
            Map<List<String>, Integer> allowed = NgramTable.count(reference, n);
            for (Map.Entry<List<String>, Integer> gram :
                    NgramTable.count(prediction, n).entrySet()) {
                shared += Math.min(gram.getValue(), allowed.getOrDefault(gram.getKey(), 0));
            }
        }
        return shared;
    }

    private static Map<List<String>, Integer> highestCounts(List<List<String>> references, int n) {
        Map<List<String>, Integer> highest = new HashMap<>();
        for (List<String> reference : references) {
            NgramTable.count(reference, n).forEach((gram, count) -> highest.merge(gram, count, Math::max));
        }
        return highest;
    }
}
