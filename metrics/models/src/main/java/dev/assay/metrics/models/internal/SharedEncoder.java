package dev.assay.metrics.models.internal;

import dev.assay.api.Encoder;
import dev.assay.metrics.models.internal.files.ModelFiles;
import dev.assay.metrics.models.internal.network.Architecture;
import dev.assay.metrics.models.internal.runtime.Workers;
import java.util.Arrays;
import java.util.List;

/** An encoder's vectors at one layer. Metrics share a model's weights, whichever layers they ask for. */
final class SharedEncoder extends EncoderHandle<Architecture> implements Encoder {
    private static final long MAX_CACHE_BYTES = 256 << 20;

    SharedEncoder(ModelFiles files, Architecture architecture, int layer, boolean quantize, Workers workers) {
        super(files, architecture, layer, quantize, cacheBytes() / Float.BYTES / architecture.width(), workers);
    }

    @Override
    public int width() {
        return architecture.width();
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
        List<float[]> cached = results(
                texts.stream().map(ids -> new Tokens(ids, new int[0], layer)).toList());
        return cached.stream().map(float[]::clone).toList();
    }

    private static long cacheBytes() {
        return Math.min(MAX_CACHE_BYTES, Runtime.getRuntime().maxMemory() / 4);
    }
}
