package dev.assay.metrics.models.internal;

import dev.assay.metrics.models.internal.files.ModelFiles;
import dev.assay.metrics.models.internal.network.Architecture;
import dev.assay.metrics.models.internal.network.Network;
import dev.assay.metrics.models.internal.network.Sequence;
import dev.assay.metrics.models.internal.runtime.Shared;
import dev.assay.metrics.models.internal.runtime.Workers;
import dev.assay.metrics.models.internal.tokens.TokenizerFiles;
import java.util.List;

/** One metric's handle on an encoder, with or without a head. Metrics share its weights and its recent results. */
abstract class EncoderHandle<A extends Architecture> implements AutoCloseable {
    private static final Shared<Loaded> LOADED =
            new Shared<>(loaded -> loaded.model().close());

    private record Loaded(LoadedModel model, EmbeddingCache cache) {}

    final A architecture;
    final int layer;
    final TokenizerFiles tokenizer;
    final LoadedModel model;
    private final Workers workers;
    private final Shared.Lease<Loaded> lease;

    EncoderHandle(ModelFiles files, A architecture, int layer, boolean quantize, long cachedTokens, Workers workers) {
        this.architecture = architecture;
        this.layer = layer;
        this.workers = workers;
        tokenizer = TokenizerFiles.fetch(files);
        // The class is in the key because the same files give another network with their head than without.
        lease = LOADED.acquire(
                LoadedModel.identify(files) + " " + architecture.getClass() + " " + quantize,
                () -> new Loaded(
                        new LoadedModel(tokenizer, () -> new Network(files, architecture, layer, quantize)),
                        new EmbeddingCache(cachedTokens)));
        model = lease.get().model();
        try {
            model.network.reach(files, layer);
            if (model.tokenizer.encode("", true).length != 2) {
                throw tokenizer.damaged("it does not put one special token at each end of a text");
            }
        } catch (RuntimeException | Error e) {
            lease.close();
            throw e;
        }
    }

    public final int maxTokens() {
        return Math.max(2, Math.min(architecture.context(), tokenizer.maxLength()));
    }

    @Override
    public final void close() {
        lease.close();
    }

    /** Returns each text's vectors or logits. The arrays belong to the cache, and must not be changed. */
    final List<float[]> results(List<Tokens> texts) {
        return lease.get().cache().get(texts, this::run);
    }

    private List<float[]> run(List<Tokens> texts) {
        return model.network.run(
                texts.stream()
                        .map(text -> Sequence.toEncode(text.ids, text.types))
                        .toList(),
                layer,
                workers);
    }
}
