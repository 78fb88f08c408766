package dev.assay.metrics.perplexity;

import dev.assay.api.Batch;
import dev.assay.api.CausalModel;
import dev.assay.api.CausalModel.Window;
import dev.assay.api.Explanation;
import dev.assay.api.Layout;
import dev.assay.api.Scores;
import dev.assay.api.Stats;
import dev.assay.api.Totals;
import java.nio.DoubleBuffer;
import java.util.ArrayList;
import java.util.List;

/** Perplexity of the prediction under a language model. */
final class ModelScorer extends PerplexityScorer {
    private static final Layout LAYOUT = Layout.statistics("log_probability", "tokens", "perplexity", "bytes")
            .withValues("mean_of_rows", "tokens", "bits_per_byte");
    private static final int BYTES = 3;

    /** A small stride repeats each token in many windows, so only this many tokens' worth wait at a time. */
    private static final int MAX_WAITING_TOKENS = 1 << 18;

    private final CausalModel model;
    private final Windows windows;

    ModelScorer(CausalModel model, Windows windows) {
        this.model = model;
        this.windows = windows;
    }

    @Override
    public Layout layout() {
        return LAYOUT;
    }

    @Override
    public int batchRows() {
        return 32;
    }

    @Override
    public void measure(Batch rows, Stats out) {
        Queue queue = new Queue();
        List<Text> texts = new ArrayList<>();
        List<double[]> logProbs = new ArrayList<>();
        for (int i = 0; i < rows.size(); i++) {
            texts.add(Text.of(rows.row(i), model));
            logProbs.add(queue.add(texts.get(i)));
        }
        queue.flush();
        for (int i = 0; i < rows.size(); i++) {
            if (logProbs.get(i).length == 0) {
                out.undefined(
                        i,
                        "no-tokens",
                        "A prediction that is empty, or one token with no BOS or prompt before it, has no perplexity"
                                + " and is left out.");
            } else {
                record(logProbs.get(i), i, out);
                out.set(i, BYTES, texts.get(i).bytes);
            }
        }
    }

    @Override
    public void score(Totals totals, Scores out) {
        super.score(totals, out);
        out.value(2, bits(totals.get(LOG_PROBABILITY)) / totals.get(BYTES));
        model.warnings().forEach(out::warn);
    }

    @Override
    public void explain(Batch row, Explanation out) {
        Text text = Text.of(row.row(0), model);
        Queue queue = new Queue();
        double[] logProbs = queue.add(text);
        queue.flush();
        List<String> tokens = model.spell(text.ids);
        explain(tokens.subList(tokens.size() - logProbs.length, tokens.size()), logProbs, out);
    }

    @Override
    public void close() {
        model.close();
    }

    /** Gathers the windows of many texts, so that the model can run them together. */
    private final class Queue {
        private final List<Window> waiting = new ArrayList<>();
        private final List<DoubleBuffer> destinations = new ArrayList<>();
        private int waitingTokens;

        /** Returns the array that holds the text's log-probabilities once the queue is flushed. */
        double[] add(Text text) {
            double[] logProbs = new double[Math.max(0, text.ids.length - windows.firstScored(text.promptLength))];
            DoubleBuffer destination = DoubleBuffer.wrap(logProbs);
            windows.cut(text.ids, text.promptLength, window -> {
                waiting.add(window);
                destinations.add(destination);
                waitingTokens += window.ids().length;
                if (waitingTokens >= MAX_WAITING_TOKENS) {
                    flush();
                }
            });
            return logProbs;
        }

        void flush() {
            List<float[]> results = model.logProbabilities(waiting);
            for (int i = 0; i < results.size(); i++) {
                for (float logProb : results.get(i)) {
                    destinations.get(i).put(logProb);
                }
            }
            waiting.clear();
            destinations.clear();
            waitingTokens = 0;
        }
    }
}
