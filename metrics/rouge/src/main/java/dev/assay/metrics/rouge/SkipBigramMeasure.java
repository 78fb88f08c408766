package dev.assay.metrics.rouge;

import dev.assay.api.Batch;
import dev.assay.api.Explanation;
import dev.assay.metrics.text.internal.NgramTable;
import dev.assay.metrics.text.internal.TokenizedRow;
import java.util.List;
import java.util.Map;

/** ROUGE-S and ROUGE-SU: ordered pairs with gaps and, for SU, single words in the same bag. */
final class SkipBigramMeasure implements Measure {
    /** Which single words join the pairs. The Perl script's loop stops one word short. */
    enum Unigrams {
        NONE,
        ALL,
        ALL_BUT_LAST
    }

    private static final int TOKEN_LIMIT = 25_000;

    /** Up to this skip distance the work is as good as linear, and a text may be of any length. */
    private static final int SHORT_SKIP = 100;

    /** An explanation lists pairs as strings, which is for texts that a person could check. */
    private static final int MOST_PAIRS_EXPLAINED = 50_000;

    private final int reach;
    private final Unigrams unigrams;

    SkipBigramMeasure(int skip, Unigrams unigrams) {
        this.reach = skip == RougeOptions.ANY_SKIP ? skip : skip + 1;
        this.unigrams = unigrams;
    }

    @Override
    public Counter counter(Batch rows) {
        SkipBigrams pairs = rows.scratch(SkipBigrams.class, SkipBigrams::new);
        Budget budget = rows.scratch(Budget.class, Budget::new);
        return (row, reference, out) -> {
            int[] prediction = row.prediction.ids;
            int[] wanted = row.references[reference].ids;
            long hits =
                    pairs.matches(prediction, wanted, row.vocabularySize, reach) + unigramMatches(row, wanted, budget);
            out.set((double) hits, size(wanted.length), size(prediction.length));
        };
    }

    @Override
    public int tokenLimit() {
        return reach > SHORT_SKIP + 1 ? TOKEN_LIMIT : Integer.MAX_VALUE;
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
        if (size(predictionTerms.size()) + size(referenceTerms.size()) > MOST_PAIRS_EXPLAINED) {
            out.note("There are too many pairs to list.");
            return;
        }
        Map<List<String>, Integer> predicted = bag(predictionTerms);
        Map<List<String>, Integer> wanted = bag(referenceTerms);
        out.matches("Prediction", predictionTerms, mark(predictionTerms, wanted));
        out.matches("Reference", referenceTerms, mark(referenceTerms, predicted));
        NgramTable.explain(
                unigrams == Unigrams.NONE ? "Matched pairs" : "Matched words and pairs", predicted, wanted, out);
    }

    private int unigramMatches(TokenizedRow row, int[] reference, Budget budget) {
        int[] prediction = row.prediction.ids;
        budget.reset(row);
        if (unigrams == Unigrams.ALL_BUT_LAST && prediction.length > 0) {
            budget.spend(prediction[prediction.length - 1]);
        }
        int matches = 0;
        for (int i = 0; i < unigramCount(reference.length); i++) {
            matches += budget.spend(reference[i]) ? 1 : 0;
        }
        return matches;
    }

    private int unigramCount(int length) {
        return switch (unigrams) {
            case NONE -> 0;
            case ALL -> length;
            case ALL_BUT_LAST -> Math.max(0, length - 1);
        };
    }

    private double size(int length) {
        return (double) (SkipBigrams.pairs(length, reach) + unigramCount(length));
    }

    private Map<List<String>, Integer> bag(List<String> terms) {
        Map<List<String>, Integer> bag = NgramTable.count(terms.subList(0, unigramCount(terms.size())), 1);
        for (int i = 0; i < terms.size(); i++) {
            for (int j = i + 1; j < terms.size() && j - i <= reach; j++) {
                bag.merge(List.of(terms.get(i), terms.get(j)), 1, Integer::sum);
            }
        }
        return bag;
    }

    private boolean[] mark(List<String> terms, Map<List<String>, Integer> other) {
        boolean[] marks = new boolean[terms.size()];
        for (int i = 0; i < terms.size(); i++) {
            marks[i] |= i < unigramCount(terms.size()) && other.containsKey(List.of(terms.get(i)));
            for (int j = i + 1; j < terms.size() && j - i <= reach; j++) {
                if (other.containsKey(List.of(terms.get(i), terms.get(j)))) {
                    marks[i] = true;
                    marks[j] = true;
                }
            }
        }
        return marks;
    }
}
