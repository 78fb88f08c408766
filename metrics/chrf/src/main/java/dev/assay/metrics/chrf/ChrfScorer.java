package dev.assay.metrics.chrf;

import dev.assay.api.Batch;
import dev.assay.api.Explanation;
import dev.assay.api.Layout;
import dev.assay.api.Scorer;
import dev.assay.api.Scores;
import dev.assay.api.Stats;
import dev.assay.api.Totals;
import dev.assay.metrics.text.internal.Analyzer;
import dev.assay.metrics.text.internal.Characters;
import dev.assay.metrics.text.internal.Scanners;
import dev.assay.metrics.text.internal.SubwordMarks;
import dev.assay.metrics.text.internal.TermFilter;
import dev.assay.metrics.text.internal.TokenizedRow;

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
                // sacreBLEU does not hold n-grams against a prediction when the reference is too short to have any.
                statistics[at + ChrfFormula.PREDICTED] =
                        expected == 0 ? 0 : Math.max(0, row.prediction.ids.length - order);
                statistics[at + ChrfFormula.REFERENCE] = expected;
                statistics[at + ChrfFormula.MATCHES] = matches[order];
            }
        }
    }
}
