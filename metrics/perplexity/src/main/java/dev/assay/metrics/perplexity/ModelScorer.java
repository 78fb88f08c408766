package dev.assay.metrics.perplexity;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.api.Batch;
import dev.assay.api.CausalModel;
import dev.assay.api.CausalModel.Window;
import dev.assay.api.Explanation;
import dev.assay.api.Layout;
import dev.assay.api.Scorer;
import dev.assay.api.Scores;
import dev.assay.api.Stats;
import dev.assay.api.Totals;
import dev.assay.api.UsageException;
import dev.assay.metrics.perplexity.Reader.Text;
import java.nio.DoubleBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** How surprising the prediction is to a language model. */
final class ModelScorer extends PerplexityScorer {
    /** What the surprise is divided among. */
    enum Unit {
        TOKEN,
        BYTE
    }

    private static final Layout STATISTICS = Layout.statistics("log_probability", "tokens", "perplexity", "bytes");
    private static final Layout BY_TOKEN = STATISTICS.withValues("mean_of_rows", "tokens", "bits_per_byte");
    private static final Layout BY_BYTE = STATISTICS.withValues("bytes");
    private static final int BYTES = 3;

    /** A small stride repeats each token in many windows, so only this many tokens' worth wait at a time. */
    private static final int MAX_WAITING_TOKENS = 1 << 18;

    /** Tells most tokenizers apart before any row is scored. */
    private static final String PROBE = "The ferry's 12,345 passengers didn't disembark.\n\n    渡轮 Паром façade";

    private final Unit unit;
    private final CausalModel model;
    private final Reader reader;
    private final @Nullable ModelScorer baseline;

    /** {@code baseline} has the model that this one is compared with, if any. */
    ModelScorer(Unit unit, CausalModel model, Reader reader, @Nullable ModelScorer baseline) {
        this.unit = unit;
        this.model = model;
        this.reader = reader;
        this.baseline = baseline;
    }

    @Override
    public Layout layout() {
        return unit == Unit.TOKEN ? BY_TOKEN : BY_BYTE;
    }

    @Override
    public Optional<Scorer> rivalOf(Scorer other) {
        requireSameTokens((ModelScorer) other, PROBE);
        return Optional.of(new ModelScorer(unit, model, reader, (ModelScorer) other));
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
            texts.add(reader.read(rows.row(i)));
            checkAgainstBaseline(texts.get(i), i, out);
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
                out.set(i, BYTES, texts.get(i).scored.getBytes(UTF_8).length);
            }
        }
    }

    @Override
    public void score(Totals totals, Scores out) {
        double bitsPerByte = bits(totals.get(LOG_PROBABILITY)) / totals.get(BYTES);
        if (unit == Unit.TOKEN) {
            super.score(totals, out);
            out.value(2, bitsPerByte);
        } else {
            out.score(bitsPerByte);
            out.value(0, totals.get(BYTES));
        }
        model.warnings().forEach(out::warn);
    }

    @Override
    public void explain(Batch row, Explanation out) {
        Text text = reader.read(row.row(0));
        Queue queue = new Queue();
        double[] logProbs = queue.add(text);
        queue.flush();
        List<String> tokens = model.spell(text.ids);
        explain(tokens.subList(tokens.size() - logProbs.length, tokens.size()), logProbs, out);
        if (unit == Unit.BYTE && logProbs.length > 0) {
            double bits = bits(Arrays.stream(logProbs).sum());
            int bytes = text.scored.getBytes(UTF_8).length;
            out.note(String.format(
                    Locale.ROOT, "bits per byte = %.4f bits / %d bytes = %.4f", bits, bytes, bits / bytes));
        }
    }

    @Override
    public void close() {
        model.close();
    }

    private void checkAgainstBaseline(Text text, int row, Stats out) {
        if (baseline == null || text.ids.length == 0) {
            return;
        }
        requireSameTokens(baseline, text.scored);
        if (text.promptLength == 0 && reader.addsBos != baseline.reader.addsBos) {
            out.warn(
                    row,
                    "first-token-unscored",
                    "Only some of the models start a text with BOS, and the others cannot score its first token, which favours them on short texts. Add the option bos=false to treat all alike.");
        }
    }

    private void requireSameTokens(ModelScorer other, String text) {
        if (unit == Unit.TOKEN && !Arrays.equals(model.tokenize(text), other.model.tokenize(text))) {
            throw new UsageException("the models have different tokenizers, so their perplexities cannot be compared."
                    + " Use the metric bits_per_byte instead.");
        }
    }

    /** Gathers the windows of many texts, so that the model can run them together. */
    private final class Queue {
        private final List<Window> waiting = new ArrayList<>();
        private final List<DoubleBuffer> destinations = new ArrayList<>();
        private int waitingTokens;

        /** Returns the array that holds the text's log-probabilities once the queue is flushed. */
        double[] add(Text text) {
            double[] logProbs = new double[Math.max(0, text.ids.length - text.windows.firstScored(text.promptLength))];
            DoubleBuffer destination = DoubleBuffer.wrap(logProbs);
            text.windows.cut(text.ids, text.promptLength, window -> {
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
