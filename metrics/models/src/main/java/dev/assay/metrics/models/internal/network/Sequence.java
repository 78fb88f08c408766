package dev.assay.metrics.models.internal.network;

import java.util.Arrays;

/** The tokens of one text, as a network reads them. */
public final class Sequence {
    final int[] ids;
    final int[] types;
    final int[] targets;

    private Sequence(int[] ids, int[] types, int[] targets) {
        this.ids = ids;
        this.types = Arrays.copyOf(types, ids.length);
        this.targets = targets;
    }

    /** Returns a text or a pair for an encoder to read. Segment ids that are left out are 0. */
    public static Sequence toEncode(int[] ids, int[] types) {
        return new Sequence(ids, types, new int[0]);
    }

    /** Returns a text whose last tokens a causal model is to score. The very last predicts nothing, so is not read. */
    public static Sequence toScore(int[] ids, int scored) {
        return new Sequence(
                Arrays.copyOf(ids, ids.length - 1),
                new int[0],
                Arrays.copyOfRange(ids, ids.length - scored, ids.length));
    }
}
