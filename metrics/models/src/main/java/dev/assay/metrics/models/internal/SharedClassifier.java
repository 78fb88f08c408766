package dev.assay.metrics.models.internal;

import dev.assay.api.Classifier;
import dev.assay.metrics.models.internal.files.ModelFiles;
import dev.assay.metrics.models.internal.network.Classifying;
import dev.assay.metrics.models.internal.runtime.Workers;
import dev.assay.metrics.models.internal.tokens.Encoding;
import java.util.List;
import java.util.stream.IntStream;

/** A sequence classifier's logits. */
final class SharedClassifier extends EncoderHandle<Classifying> implements Classifier {
    /** The most input tokens whose results are cached. With many labels a result is larger, so fewer are kept. */
    private static final long CACHED_TOKENS = 1 << 20;

    private record Encoded(LoadedModel model, Tokens key, boolean truncated) implements Input {
        @Override
        public int tokens() {
            return key.size();
        }
    }

    SharedClassifier(ModelFiles files, Classifying architecture, Workers workers) {
        super(
                files,
                architecture,
                architecture.depth(),
                false,
                CACHED_TOKENS / (1 + architecture.labels().size() / 16),
                workers);
    }

    @Override
    public Output usualOutput() {
        return architecture.usualOutput();
    }

    @Override
    public int countTokens(String text) {
        return model.tokenizer.encode(text, false).length;
    }

    @Override
    public Input encode(String text) {
        return fit(model.tokenizer.frame(text, null));
    }

    @Override
    public Input encode(String first, String second) {
        return fit(model.tokenizer.frame(first, second));
    }

    @Override
    public List<double[]> logits(List<Input> inputs) {
        return results(inputs.stream().map(this::keyOf).toList()).stream()
                .map(logits -> IntStream.range(0, logits.length)
                        .mapToDouble(i -> logits[i])
                        .toArray())
                .toList();
    }

    private Input fit(Encoding whole) {
        Encoding kept = whole.truncate(maxTokens(), tokenizer.cutsStart());
        architecture.checkFits(kept.ids());
        int[] types = tokenizer.givesTypes() ? kept.types() : new int[0];
        return new Encoded(model, new Tokens(kept.ids(), types, layer), kept.ids().length < whole.ids().length);
    }

    private Tokens keyOf(Input input) {
        if (input instanceof Encoded encoded && encoded.model().equals(model)) {
            return encoded.key();
        }
        throw new IllegalArgumentException("an input must come from the same classifier's encode");
    }
}
