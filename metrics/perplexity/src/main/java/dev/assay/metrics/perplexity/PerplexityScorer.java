package dev.assay.metrics.perplexity;

import dev.assay.api.Explanation;
import dev.assay.api.Scorer;
import dev.assay.api.Scores;
import dev.assay.api.Stats;
import dev.assay.api.Totals;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** The arithmetic of perplexity, wherever the log-probabilities come from. */
abstract class PerplexityScorer implements Scorer {
    static final int LOG_PROBABILITY = 0;
    static final int TOKENS = 1;
    static final int ROW_PERPLEXITY = 2;

    private static final double NATS_PER_BIT = Math.log(2);

    /** Writes the statistics of a row that has at least one scored token. */
    static void record(double[] logProbs, int row, Stats out) {
        double sum = sum(logProbs);
        out.set(row, LOG_PROBABILITY, sum);
        out.set(row, TOKENS, logProbs.length);
        out.set(row, ROW_PERPLEXITY, Math.exp(-sum / logProbs.length));
    }

    @Override
    public void score(Totals totals, Scores out) {
        out.score(Math.exp(-totals.get(LOG_PROBABILITY) / totals.get(TOKENS)));
        out.value(0, totals.get(ROW_PERPLEXITY) / totals.rows());
        out.value(1, totals.get(TOKENS));
    }

    static double bits(double logProb) {
        return Math.abs(logProb) / NATS_PER_BIT;
    }

    static void explain(List<String> tokens, double[] logProbs, Explanation out) {
        if (logProbs.length == 0) {
            out.note("The row has no token to score.");
            return;
        }
        double[] surprise = new double[logProbs.length];
        List<List<Object>> table = new ArrayList<>();
        for (int i = 0; i < logProbs.length; i++) {
            surprise[i] = bits(logProbs[i]);
            table.add(List.of(tokens.get(i), Math.exp(logProbs[i]), logProbs[i], surprise[i]));
        }
        out.heat("Surprise in bits", tokens, surprise);
        out.table("Tokens", List.of("token", "probability", "log-probability", "bits"), table);
        double total = Math.abs(sum(logProbs));
        out.note(String.format(
                Locale.ROOT,
                "perplexity = exp(%.4f / %d tokens) = %.4f",
                total,
                logProbs.length,
                Math.exp(total / logProbs.length)));
    }

    private static double sum(double[] values) {
        double sum = 0;
        for (double value : values) {
            sum += value;
        }
        return sum;
    }
}
