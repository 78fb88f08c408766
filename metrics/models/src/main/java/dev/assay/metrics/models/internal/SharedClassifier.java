package dev.assay.metrics.models.internal;

import dev.assay.api.Classifier;
import dev.assay.metrics.models.internal.files.ModelFiles;
import dev.assay.metrics.models.internal.network.Classifying;
import dev.assay.metrics.models.internal.network.Network;
import dev.assay.metrics.models.internal.network.Sequence;
import dev.assay.metrics.models.internal.runtime.Shared;
import dev.assay.metrics.models.internal.runtime.Workers;
import dev.assay.metrics.models.internal.tokens.Encoding;
import dev.assay.metrics.models.internal.tokens.TokenizerFiles;
import java.util.List;
import java.util.stream.IntStream;

/** One metric's handle on a classifier. Metrics share a model's weights, and its recent results. */
final class SharedClassifier implements Classifier {
    /** The cache holds 8 bytes for each of these, and a logit for each label of each input. */
    private static final long CACHED_TOKENS = 1 << 20;

    private static final Shared<Loaded> LOADED =
            new Shared<>(loaded -> loaded.model().close());

    private record Loaded(LoadedModel model, EmbeddingCache cache) {}

    private record Encoded(LoadedModel model, Tokens key, boolean truncated) implements Input {
        @Override
        public int tokens() {
            return key.size();
        }
    }

    private final Workers workers;
    private final Classifying architecture;
    private final TokenizerFiles tokenizer;
    private final Shared.Lease<Loaded> lease;
    private final LoadedModel model;

    SharedClassifier(ModelFiles files, Workers workers) {
        this.workers = workers;
        architecture = Classifying.ofClassifier(files);
        tokenizer = TokenizerFiles.fetch(files);
        lease = LOADED.acquire(
                LoadedModel.identify(files),
                () -> new Loaded(
                        new LoadedModel(tokenizer, () -> new Network(files, architecture, architecture.depth(), false)),
                        new EmbeddingCache(
                                CACHED_TOKENS / (1 + architecture.labels().size() / 16))));
        model = lease.get().model();
        try {
            if (model.tokenizer.encode("", true).length != 2) {
                throw tokenizer.damaged("it does not put one special token at each end of a text");
            }
        } catch (RuntimeException | Error e) {
            lease.close();
            throw e;
        }
    }

    @Override
    public Output usualOutput() {
        return architecture.usualOutput();
    }

    @Override
    public int maxTokens() {
        return Math.max(2, Math.min(architecture.context(), tokenizer.maxLength()));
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
        return lease.get().cache().get(inputs.stream().map(this::keyOf).toList(), this::run).stream()
                .map(logits -> IntStream.range(0, logits.length)
                        .mapToDouble(i -> logits[i])
                        .toArray())
                .toList();
    }

    @Override
    public void close() {
        lease.close();
    }

    private Input fit(Encoding whole) {
        Encoding kept = whole.truncate(maxTokens(), tokenizer.cutsStart());
        architecture.checkFits(kept.ids());
        int[] types = tokenizer.givesTypes() ? kept.types() : new int[0];
        return new Encoded(
                model, new Tokens(kept.ids(), types, architecture.depth()), kept.ids().length < whole.ids().length);
    }

    private Tokens keyOf(Input input) {
        if (input instanceof Encoded encoded && encoded.model().equals(model)) {
            return encoded.key();
        }
        throw new IllegalArgumentException("an input must come from the same classifier's encode");
    }

    private List<float[]> run(List<Tokens> inputs) {
        List<Sequence> sequences = inputs.stream()
                .map(input -> Sequence.toClassify(input.ids, input.types))
                .toList();
        return model.network.run(sequences, architecture.depth(), workers);
    }
}
