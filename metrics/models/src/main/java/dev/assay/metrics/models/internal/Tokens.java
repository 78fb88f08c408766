package dev.assay.metrics.models.internal;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A text's ids, any segment ids, and the layer to embed them at: all that its vectors depend on. */
final class Tokens {
    final int[] ids;
    final int[] types;
    private final int layer;

    Tokens(int[] ids, int[] types, int layer) {
        this.ids = ids.clone();
        this.types = types;
        this.layer = layer;
    }

    int size() {
        return ids.length;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Tokens tokens
                && layer == tokens.layer
                && Arrays.equals(ids, tokens.ids)
                && Arrays.equals(types, tokens.types);
    }

    @Override
    public int hashCode() {
        return 31 * Arrays.hashCode(ids) + layer;
    }
}
