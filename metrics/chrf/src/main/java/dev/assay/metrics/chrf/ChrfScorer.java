package dev.assay.metrics.chrf;

import dev.assay.api.Batch;
import dev.assay.api.Explanation;
import dev.assay.api.Layout;
import dev.assay.api.Pairwise;
import dev.assay.api.Scorer;
import dev.assay.api.Scores;
import dev.assay.api.Stats;
import dev.assay.api.Totals;
import dev.assay.metrics.text.internal.Analyzer;
import dev.assay.metrics.text.internal.Characters;
import dev.assay.metrics.text.internal.NgramIndex;
import dev.assay.metrics.text.internal.Scanners;
import dev.assay.metrics.text.internal.SubwordMarks;
import dev.assay.metrics.text.internal.TermFilter;
import dev.assay.metrics.text.internal.TokenizedPairs;
import dev.assay.metrics.text.internal.TokenizedRow;
import dev.assay.metrics.text.internal.TokenizedText;
import java.util.List;
import java.util.Optional;

/** Counts each row's n-grams against its best reference. */
final class ChrfScorer implements Scorer {
    private final ChrfFormula formula;
    private final Layout layout;
    private final Characters characters;
    private final Analyzer words;

    ChrfScorer(ChrfFormula formula, boolean lowerCase, boolean whitespace) {
        this.formula = formula;
        this.layout = formula.layout();
        this.characters = new Characters(lowerCase, whitespace ? Characters.Spaces.KEEP : Characters.Spaces.DROP);
        this.words = new Analyzer(Scanners.WHITESPACE, lowerCase, TermFilter.NONE, EdgePunctuation.SET_APART);
    }

    @Override
    public Layout layout() {
        return layout;
    }

    @Override
    public void measure(Batch rows, Stats out) {
        SubwordMarks.warn(rows, out);
        Counting counting = new Counting(rows);
        for (int i = 0; i < rows.size(); i++) {
            counting.chooseReference(i);
            write(i, counting.best, out);
        }
    }

    @Override
    public Optional<Pairwise> pairwise(List<String> candidates, List<String> references) {
        Indexed byCharacter =
                new Indexed(new TokenizedPairs(characters, candidates, references), formula.charOrders, 0);
        Indexed byWord = formula.wordOrders == 0
                ? null
                : new Indexed(
                        new TokenizedPairs(words, candidates, references), formula.wordOrders, formula.charOrders);
        return Optional.of((candidate, rows, out) -> {
            byCharacter.count(candidate, out);
            if (byWord != null) {
                byWord.count(candidate, out);
            }
        });
    }

    @Override
    public void score(Totals totals, Scores out) {
        double[] statistics = new double[formula.width()];
        for (int i = 0; i < statistics.length; i++) {
            statistics[i] = totals.get(i);
        }
        out.score(formula.score(statistics));
    }

    @Override
    public void explain(Batch row, Explanation out) {
        Counting counting = new Counting(row);
        int reference = counting.chooseReference(0);
        new ChrfExplainer(formula, characters, words).explain(row.row(0), reference, counting.best, out);
    }

    private static void write(int row, double[] statistics, Stats out) {
        for (int i = 0; i < statistics.length; i++) {
            out.set(row, i, statistics[i]);
        }
    }

    /** sacreBLEU does not hold n-grams against a prediction when the reference is too short to have any. */
    private static int predicted(TokenizedText prediction, int order, int expected) {
        return expected == 0 ? 0 : Math.max(0, prediction.ids.length - order);
    }

    /** The character n-grams, or the word n-grams, of all pairs. */
    private static final class Indexed {
        private final TokenizedPairs pairs;
        private final NgramIndex[] indexes;
        private final int firstOrder;

        Indexed(TokenizedPairs pairs, int orders, int firstOrder) {
            this.pairs = pairs;
            this.indexes = NgramIndex.upTo(orders, pairs);
            this.firstOrder = firstOrder;
        }

        void count(int candidate, Stats out) {
            for (int order = 0; order < indexes.length; order++) {
                int at = (firstOrder + order) * ChrfFormula.PER_ORDER;
                int[] matches = indexes[order].matches(candidate);
                for (int r = 0; r < matches.length; r++) {
                    int expected = Math.max(0, pairs.references[r].ids.length - order);
                    out.set(r, at + ChrfFormula.PREDICTED, predicted(pairs.candidates[candidate], order, expected));
                    out.set(r, at + ChrfFormula.REFERENCE, expected);
                    out.set(r, at + ChrfFormula.MATCHES, matches[r]);
                }
            }
        }
    }

    /** The work on one batch. */
    private final class Counting {
        private final OverlapCounter counter;
        private final TokenizedRow[] byCharacter;
        private final TokenizedRow[] byWord;
        private final double[] best = new double[formula.width()];
        private final double[] other = new double[formula.width()];

        Counting(Batch rows) {
            counter = rows.scratch(OverlapCounter.class, OverlapCounter::new);
            byCharacter = rows.derive(characters);
            byWord = formula.wordOrders > 0 ? rows.derive(words) : byCharacter;
        }

        /** Returns the reference with the highest score, the first on a tie, and leaves its counts in {@code best}. */
        int chooseReference(int row) {
            int chosen = 0;
            count(row, 0, best);
            for (int r = 1; r < byCharacter[row].references.length; r++) {
                count(row, r, other);
                if (formula.score(other) > formula.score(best)) {
                    System.arraycopy(other, 0, best, 0, best.length);
                    chosen = r;
                }
            }
            return chosen;
        }

        private void count(int row, int reference, double[] statistics) {
            if (formula.charOrders > 0) {
                count(byCharacter[row], reference, formula.charOrders, statistics, 0);
            }
            if (formula.wordOrders > 0) {
                count(byWord[row], reference, formula.wordOrders, statistics, formula.charOrders);
            }
        }

        private void count(TokenizedRow row, int reference, int orders, double[] statistics, int firstOrder) {
            int[] matches = counter.count(row, reference, orders);
            for (int order = 0; order < orders; order++) {
                int at = (firstOrder + order) * ChrfFormula.PER_ORDER;
                int expected = Math.max(0, row.references[reference].ids.length - order);
                statistics[at + ChrfFormula.PREDICTED] = predicted(row.prediction, order, expected);
                statistics[at + ChrfFormula.REFERENCE] = expected;
                statistics[at + ChrfFormula.MATCHES] = matches[order];
            }
        }
    }
}
