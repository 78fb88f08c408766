package dev.assay.metrics.rouge;

import dev.assay.api.Batch;
import dev.assay.api.Explanation;
import dev.assay.metrics.text.internal.NgramIndex;
import dev.assay.metrics.text.internal.NgramMatcher;
import dev.assay.metrics.text.internal.NgramTable;
import dev.assay.metrics.text.internal.TokenizedPairs;
import dev.assay.metrics.text.internal.TokenizedRow;
import dev.assay.metrics.text.internal.TokenizedText;
import java.util.List;
import java.util.Map;

/** ROUGE-N: clipped n-gram matches. */
final class NgramMeasure implements Measure {
    private final int order;

    NgramMeasure(int order) {
        this.order = order;
    }

    @Override
    public Counter counter(Batch rows) {
        NgramMatcher matcher = rows.scratch(NgramMatcher.class, NgramMatcher::new);
        int[] matches = new int[order];
        return (row, reference, out) -> {
            matcher.count(row, reference, reference + 1, order, matches);
            out.set(matches[order - 1], ngrams(row.references[reference]), ngrams(row.prediction));
        };
    }

    @Override
    public PairCounters counters(TokenizedPairs pairs) {
        NgramIndex index = NgramIndex.upTo(order, pairs)[order - 1];
        return (candidate, rows) -> {
            int[] matches = index.matches(candidate);
            return (row, reference, out) ->
                    out.set(matches[reference], ngrams(row.references[reference]), ngrams(row.prediction));
        };
    }

    @Override
    public boolean ranksRounded() {
        return true;
    }

    @Override
    public void explain(
            TokenizedRow row,
            int reference,
            List<String> predictionTerms,
            List<String> referenceTerms,
            Explanation out) {
        Map<List<String>, Integer> predicted = NgramTable.count(predictionTerms, order);
        Map<List<String>, Integer> wanted = NgramTable.count(referenceTerms, order);
        out.matches("Prediction", predictionTerms, NgramTable.mark(predictionTerms, order, wanted));
        out.matches("Reference", referenceTerms, NgramTable.mark(referenceTerms, order, predicted));
        NgramTable.explain("Matched " + order + "-grams", predicted, wanted, out);
    }

    private int ngrams(TokenizedText text) {
        return Math.max(0, text.ids.length - order + 1);
    }
}
