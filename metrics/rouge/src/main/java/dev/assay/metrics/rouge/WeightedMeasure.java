package dev.assay.metrics.rouge;

import dev.assay.api.Batch;
import dev.assay.api.Explanation;
import dev.assay.metrics.text.internal.TokenizedRow;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** ROUGE-W as the paper defines it: the weighted LCS of the whole texts. */
class WeightedMeasure implements Measure {
    final double weight;

    WeightedMeasure(double weight) {
        this.weight = weight;
    }

    @Override
    public Counter counter(Batch rows) {
        WeightedLcs table = rows.scratch(WeightedLcs.class, WeightedLcs::new);
        return (row, reference, out) -> {
            int[] prediction = row.prediction.ids;
            int[] wanted = row.references[reference].ids;
            double hits = table.value(prediction, 0, prediction.length, wanted, 0, wanted.length, weight);
            out.set(hits, worth(wanted.length), worth(prediction.length));
        };
    }

    @Override
    public final double share(double hits, double size) {
        // Summing a perfect run step by step can overshoot its worth by a rounding error.
        return size == 0 ? 0 : Math.min(1, StrictMath.pow(hits / size, 1 / weight));
    }

    @Override
    public final int tokenLimit() {
        return WeightedLcs.TOKEN_LIMIT;
    }

    @Override
    public void explain(
            TokenizedRow row,
            int reference,
            List<String> predictionTerms,
            List<String> referenceTerms,
            Explanation out) {
        int[] prediction = row.prediction.ids;
        int[] wanted = row.references[reference].ids;
        int[] partners = new int[wanted.length];
        Arrays.fill(partners, -1);
        new WeightedLcs().align(prediction, 0, prediction.length, wanted, 0, wanted.length, weight, partners);
        Alignments.explain(partners, predictionTerms, referenceTerms, out);
        List<List<String>> runs = new ArrayList<>();
        for (int i = 0; i < wanted.length; i++) {
            if (partners[i] >= 0) {
                if (i == 0 || partners[i - 1] < 0 || partners[i - 1] + 1 != partners[i]) {
                    runs.add(new ArrayList<>());
                }
                runs.get(runs.size() - 1).add(referenceTerms.get(i));
            }
        }
        explainRuns(runs, out);
    }

    final void explainRuns(List<List<String>> runs, Explanation out) {
        List<List<Object>> rows = new ArrayList<>();
        for (List<String> run : runs) {
            rows.add(List.of(String.join(" ", run), run.size(), worth(run.size())));
        }
        out.table("Runs", List.of("run", "length", "length^" + weight), rows);
        out.note("Each share is (hits / out of)^(1/" + weight + ").");
    }

    final double worth(double length) {
        return Math.pow(length, weight);
    }
}
