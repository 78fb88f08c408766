package dev.assay.metrics.models.internal;

import dev.assay.api.UsageException;
import dev.assay.metrics.models.internal.files.ModelFiles;
import dev.assay.metrics.models.internal.network.Architecture;
import dev.assay.metrics.models.internal.network.Network;
import dev.assay.metrics.models.internal.network.Sequence;
import dev.assay.metrics.models.internal.runtime.Shared;
import dev.assay.metrics.models.internal.runtime.Workers;
import dev.assay.metrics.models.internal.tokens.TokenizerFiles;
import dev.assay.metrics.text.internal.PythonText;
import java.util.Arrays;
import java.util.List;

/** A model that gives each token of a text a vector. It serves many threads at once. */
public final class Encoder implements AutoCloseable {
    private static final long MAX_CACHE_BYTES = 256 << 20;
    private static final Shared<Loaded> LOADED =
            new Shared<>(loaded -> loaded.model().close());

    private record Loaded(LoadedModel model, EmbeddingCache cache) {}

    private final Workers workers;
    private final TokenizerFiles tokenizer;
    private final int width;
    private final int maxTokens;
    private final Shared.Lease<Loaded> loaded;

    /** Loads a model up to a layer, of which 0 is the embeddings, or shares it with a scorer that already has. */
    public Encoder(ModelFiles files, int layer, boolean quantize, int threads) {
        Architecture architecture = Architecture.of(files, false);
        if (layer > architecture.depth()) {
            throw new UsageException("layer=" + layer + " is out of range; " + files.name() + " has layers 0 to "
                    + architecture.depth() + ".");
        }
        workers = Workers.of(threads);
        tokenizer = TokenizerFiles.fetch(files);
        tokenizer.checkForBertScore();
        width = architecture.width();
        maxTokens = Math.max(2, Math.min(architecture.context(), tokenizer.maxLength()));
        long cacheBytes = Math.min(MAX_CACHE_BYTES, Runtime.getRuntime().maxMemory() / 4);
        loaded = LOADED.acquire(
                LoadedModel.identify(files) + " " + layer + " " + quantize,
                () -> new Loaded(
                        new LoadedModel(tokenizer, true, () -> new Network(files, architecture, layer, quantize)),
                        new EmbeddingCache(cacheBytes / Float.BYTES / width)));
        if (loaded.get().model().tokenizer.encode("", true).length != 2) {
            loaded.close();
            throw tokenizer.damaged("it does not put one special token at each end of a text");
        }
    }

    /** Returns the length of a token's vector. */
    public int width() {
        return width;
    }

    /** Returns the most tokens that are read of a text, the two special ones included. */
    public int maxTokens() {
        return maxTokens;
    }

    /** Tokenises as bert-score does: trimmed, with its first word spelled like any other, and cut to fit. */
    public Tokens tokenize(String text) {
        int[] ids = loaded.get().model().tokenizer.encode(tokenizer.prepareAsBertScore(PythonText.strip(text)), true);
        if (ids.length <= maxTokens) {
            return new Tokens(ids, false);
        }
        int start = tokenizer.cutsStart() ? ids.length - maxTokens : 0;
        int[] kept = Arrays.copyOfRange(ids, start, start + maxTokens);
        kept[0] = ids[0];
        kept[maxTokens - 1] = ids[ids.length - 1];
        return new Tokens(kept, true);
    }

    /** Returns each token as a person would read it. */
    public List<String> spell(Tokens text) {
        return loaded.get().model().tokenizer.spell(text.ids());
    }

    /** Returns, for each text, its tokens' unit vectors one after another. They must not be changed. */
    public List<float[]> embed(List<Tokens> texts) {
        return loaded.get().cache().get(texts, missing -> {
            List<Sequence> sequences =
                    missing.stream().map(text -> Sequence.toEmbed(text.ids())).toList();
            List<float[]> vectors = loaded.get().model().network.run(sequences, workers);
            vectors.forEach(this::normalize);
            return vectors;
        });
    }

    @Override
    public void close() {
        loaded.close();
    }

    private void normalize(float[] vectors) {
        for (int start = 0; start < vectors.length; start += width) {
            double squares = 0;
            for (int i = start; i < start + width; i++) {
                squares += vectors[i] * vectors[i];
            }
            float scale = squares == 0 ? 0 : (float) (1 / Math.sqrt(squares));
            for (int i = start; i < start + width; i++) {
                vectors[i] *= scale;
            }
        }
    }
}
