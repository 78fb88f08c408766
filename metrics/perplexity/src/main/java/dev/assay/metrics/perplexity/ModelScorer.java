package dev.assay.metrics.perplexity;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.api.Batch;
import dev.assay.api.CausalModel;
import dev.assay.api.CausalModel.Window;
import dev.assay.api.Explanation;
import dev.assay.api.Layout;
import dev.assay.api.Row;
import dev.assay.api.Scores;
import dev.assay.api.Stats;
import dev.assay.api.Totals;
import java.nio.DoubleBuffer;
import java.util.ArrayList;
import java.util.Arrays;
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
    private final boolean unfamiliarBos;

    ModelScorer(CausalModel model, Windows windows, boolean unfamiliarBos) {
        this.model = model;
        this.windows = windows;
        this.unfamiliarBos = unfamiliarBos;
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
        List<double[]> logProbs = new ArrayList<>();
        for (int i = 0; i < rows.size(); i++) {
            logProbs.add(queue.add(tokenize(rows.row(i))));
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
                out.set(i, BYTES, rows.row(i).prediction().getBytes(UTF_8).length);
                if (prompt(rows.row(i)).endsWith(" ")) {
                    out.warn(
                            i,
                            "prompt-ends-in-space",
                            "A prompt ends in a space. Most tokenizers put a space at the start of the next word, so the model has seldom seen one alone, and perplexity can be a thousand times too high. Move the space to the start of the prediction.");
                }
            }
        }
    }

    @Override
    public void score(Totals totals, Scores out) {
        super.score(totals, out);
        out.value(2, bits(totals.get(LOG_PROBABILITY)) / totals.get(BYTES));
        model.warnings().forEach(out::warn);
        if (unfamiliarBos) {
            out.warn(
                    "unfamiliar-bos",
                    "Each text was started with the model's BOS token, as Hugging Face's evaluate does, but this tokenizer would not add it and it is not the end-of-text token. That can raise perplexity many times over. Use bos=auto to leave it out.");
        }
    }

    @Override
    public void explain(Batch row, Explanation out) {
        Text text = tokenize(row.row(0));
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

    private static String prompt(Row row) {
        return row.has(Perplexity.PROMPT) ? row.get(Perplexity.PROMPT) : "";
    }

    private Text tokenize(Row row) {
        String prediction = row.prediction();
        String prompt = prompt(row);
        if (prompt.isEmpty() || prediction.isBlank()) {
            return new Text(prediction.isBlank() ? new int[0] : model.tokenize(prediction), 0);
        }
        // Tokenised alone, a prediction would gain a leading space under SentencePiece. So the joined text is used,
        // unless one of its tokens spans the seam.
        int[] context = model.tokenize(prompt);
        int[] ids = model.tokenize(prompt + prediction);
        if (ids.length <= context.length || !Arrays.equals(ids, 0, context.length, context, 0, context.length)) {
            int[] continuation = model.tokenize(prediction);
            ids = Arrays.copyOf(context, context.length + continuation.length);
            System.arraycopy(continuation, 0, ids, context.length, continuation.length);
        }
        return new Text(ids, context.length);
    }

    private static final class Text {
        final int[] ids;
        final int promptLength;

        Text(int[] ids, int promptLength) {
            this.ids = ids;
            this.promptLength = promptLength;
        }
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
