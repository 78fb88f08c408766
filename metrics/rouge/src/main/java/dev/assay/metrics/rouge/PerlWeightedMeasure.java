package dev.assay.metrics.rouge;

import dev.assay.api.Batch;
import dev.assay.api.Explanation;
import dev.assay.metrics.text.internal.Ints;
import dev.assay.metrics.text.internal.TokenizedRow;
import dev.assay.metrics.text.internal.TokenizedText;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** ROUGE-W as ROUGE-1.5.5 counts it: sentence by sentence, with runs measured on the reference alone. */
final class PerlWeightedMeasure extends WeightedMeasure {
    PerlWeightedMeasure(double weight) {
        super(weight);
    }

    @Override
    public Counter counter(Batch rows) {
        WeightedLcs table = rows.scratch(WeightedLcs.class, WeightedLcs::new);
        Budget budget = rows.scratch(Budget.class, Budget::new);
        Ints runs = new Ints();
        return (row, reference, out) -> {
            TokenizedText wanted = row.references[reference];
            findRuns(align(row.prediction, wanted, table), row, wanted, budget, runs);
            double hits = 0;
            for (int i = 0; i < runs.size(); i++) {
                hits += worth(runs.get(i));
            }
            double base = 0;
            int start = 0;
            for (int end : wanted.lineEnds) {
                base += worth(end - start);
                start = end;
            }
            // The script applies the weight to the reference twice, so a perfect copy has a recall below 1.
            out.set(hits, worth(base), worth(row.prediction.ids.length));
            out.rankingSize = base;
        };
    }

    @Override
    public void explain(
            TokenizedRow row,
            int reference,
            List<String> predictionTerms,
            List<String> referenceTerms,
            Explanation out) {
        TokenizedText wanted = row.references[reference];
        int[] partners = align(row.prediction, wanted, new WeightedLcs());
        Ints lengths = new Ints();
        findRuns(partners, row, wanted, new Budget(), lengths);
        Alignments.explain(partners, predictionTerms, referenceTerms, out);
        List<List<String>> runs = new ArrayList<>();
        for (int i = 0, position = 0; i < lengths.size(); i++) {
            List<String> run = new ArrayList<>();
            for (; run.size() < lengths.get(i); position++) {
                if (partners[position] >= 0) {
                    run.add(referenceTerms.get(position));
                }
            }
            runs.add(run);
        }
        explainRuns(runs, out);
    }

    private int[] align(TokenizedText prediction, TokenizedText reference, WeightedLcs table) {
        int[] partners = new int[reference.ids.length];
        Arrays.fill(partners, -1);
        int start = 0;
        for (int end : reference.lineEnds) {
            int from = 0;
            for (int to : prediction.lineEnds) {
                table.align(prediction.ids, from, to, reference.ids, start, end, weight, partners);
                from = to;
            }
            start = end;
        }
        return partners;
    }

    /**
     * Lists the lengths of the runs that count, and unpairs every token outside them. A mark that the budget refuses does
     * not close the open run, which is lost if the sentence ends first.
     */
    private static void findRuns(int[] partners, TokenizedRow row, TokenizedText reference, Budget budget, Ints runs) {
        budget.reset(row);
        runs.clear();
        int start = 0;
        for (int end : reference.lineEnds) {
            int run = 0;
            int closed = start;
            for (int i = start; i < end; i++) {
                if (partners[i] < 0 || !budget.spend(reference.ids[i])) {
                    partners[i] = -1;
                } else if (i + 1 < end && partners[i + 1] >= 0) {
                    run++;
                } else {
                    runs.add(run + 1);
                    run = 0;
                    closed = i + 1;
                }
            }
            Arrays.fill(partners, closed, end, -1);
            start = end;
        }
    }
}
