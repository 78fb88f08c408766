package dev.assay.metrics.models.internal;

import dev.assay.api.Encoder;
import dev.assay.api.UsageException;
import dev.assay.metrics.models.internal.files.ModelFiles;
import dev.assay.metrics.models.internal.network.Architecture;
import dev.assay.metrics.models.internal.network.Network;
import dev.assay.metrics.models.internal.network.Sequence;
import dev.assay.metrics.models.internal.runtime.Shared;
import dev.assay.metrics.models.internal.runtime.Workers;
import dev.assay.metrics.models.internal.tokens.TokenizerFiles;
import java.util.Arrays;
import java.util.List;

/** One metric's handle on an encoder. Metrics share a model's weights, whichever layers they ask for. */
final class SharedEncoder implements Encoder {
    private static final long MAX_CACHE_BYTES = 256 << 20;
    private static final Shared<Loaded> LOADED =
            new Shared<>(loaded -> loaded.model().close());

    private record Loaded(LoadedModel model, EmbeddingCache cache) {}

    private final Workers workers;
    private final Architecture architecture;
    private final int layer;
    private final TokenizerFiles tokenizer;
    private final Shared.Lease<Loaded> lease;
    private final LoadedModel model;

    SharedEncoder(ModelFiles files, int layer, boolean quantize, Workers workers) {
        this.workers = workers;
        this.layer = layer;
        architecture = Architecture.of(files, false);
        if (layer < 0 || layer > architecture.depth()) {
            throw new UsageException("layer=" + layer + " is out of range; " + files.name() + " has layers 0 to "
                    + architecture.depth() + ".");
        }
        tokenizer = TokenizerFiles.fetch(files);
        long cacheBytes = Math.min(MAX_CACHE_BYTES, Runtime.getRuntime().maxMemory() / 4);
        lease = LOADED.acquire(
                LoadedModel.identify(files) + " " + quantize,
                () -> new Loaded(
                        new LoadedModel(tokenizer, () -> new Network(files, architecture, layer, quantize)),
                        new EmbeddingCache(cacheBytes / Float.BYTES / architecture.width())));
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

    @Override
    public int width() {
        return architecture.width();
    }

    @Override
    public int maxTokens() {
        return Math.max(2, Math.min(architecture.context(), tokenizer.maxLength()));
    }

    @Override
    public int[] tokenize(String text) {
        return model.tokenizer.encode(text, true);
    }

    @Override
    public int[] tokenizeSlow(String text) {
        return model.bertScoreTokenizer().encode(tokenizer.prepareAsBertScore(text), true);
    }

    @Override
    public int[] truncate(int[] ids, int limit) {
        int length = Math.max(2, Math.min(limit, architecture.context()));
        if (ids.length <= length) {
            return ids;
        }
        int start = tokenizer.cutsStart() ? ids.length - length : 0;
        int[] kept = Arrays.copyOfRange(ids, start, start + length);
        kept[0] = ids[0];
        kept[length - 1] = ids[ids.length - 1];
        return kept;
    }

    @Override
    public List<String> spell(int[] ids) {
        return model.tokenizer.spell(ids);
    }

    @Override
    public List<float[]> embed(List<int[]> texts) {
        texts.forEach(architecture::checkFits);
        List<float[]> cached = lease.get()
                .cache()
                .get(texts.stream().map(ids -> new Tokens(ids, layer)).toList(), this::run);
        return cached.stream().map(float[]::clone).toList();
    }

    @Override
    public void close() {
        lease.close();
    }

    private List<float[]> run(List<Tokens> texts) {
        return model.network.run(
                texts.stream().map(text -> Sequence.toEmbed(text.ids)).toList(), layer, workers);
    }
}
