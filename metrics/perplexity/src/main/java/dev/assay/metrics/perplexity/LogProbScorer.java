package dev.assay.metrics.perplexity;

import dev.assay.api.Batch;
import dev.assay.api.Explanation;
import dev.assay.api.Layout;
import dev.assay.api.Message;
import dev.assay.api.Stats;

/** Perplexity from the log-probabilities that a row carries. */
final class LogProbScorer extends PerplexityScorer {
    private static final Layout LAYOUT =
            Layout.statistics("log_probability", "tokens", "perplexity").withValues("mean_of_rows", "tokens");

    /**
     * What OpenAI sends for a token outside its top 20, and vLLM for minus infinity. llama.cpp sends the lowest float,
     * and no real log-probability lies between the two.
     */
    private static final double STAND_IN = -9999;

    private static final Message HAS_STAND_IN = Message.of(
            "a log-probability of -9999 or less, such as llama.cpp's -3.4e38, is the API's stand-in for a value that it"
                    + " does not give, so the row's perplexity is unknown. To score the other rows, use ",
            Message.setting("on-error", "skip"),
            ".");
    private static final Message SEVERAL_CHOICES = Message.of(
            "Only a reply's first choice was scored. Pick another with ",
            Message.setting("column", "logprobs", "choices[1].logprobs"),
            ".");

    @Override
    public Layout layout() {
        return LAYOUT;
    }

    @Override
    public void measure(Batch rows, Stats out) {
        for (int i = 0; i < rows.size(); i++) {
            LogProbReader row = LogProbReader.read(rows.row(i));
            double[] logProbs = row.logProbs();
            if (logProbs.length == 0) {
                out.undefined(
                        i,
                        "no-tokens",
                        "A row without log-probabilities has no perplexity and is left out. If it has text, ask the"
                                + " API for logprobs.");
                continue;
            }
            if (hasStandIn(logProbs)) {
                out.bad(i, HAS_STAND_IN);
                continue;
            }
            record(logProbs, i, out);
            if (row.hasOtherChoices()) {
                out.warn(i, "several-choices", SEVERAL_CHOICES);
            }
        }
    }

    @Override
    public void explain(Batch row, Explanation out) {
        LogProbReader reader = LogProbReader.read(row.row(0));
        explain(reader.tokens(), reader.logProbs(), out);
    }

    private static boolean hasStandIn(double[] logProbs) {
        for (double logProb : logProbs) {
            if (logProb <= STAND_IN && Double.isFinite(logProb)) {
                return true;
            }
        }
        return false;
    }
}
