package dev.assay.metrics.models.internal.tokens;

import java.util.Arrays;
import java.util.stream.IntStream;

/** A text or a pair of texts, framed by the tokenizer's special tokens. */
public final class Encoding {
    private final int[] ids;
    private final int[] types;

    /** For each token, 0 or 1 for the text that it is from, or -1 if it is of the frame. */
    private final int[] texts;

    Encoding(int[] ids, int[] types, int[] texts) {
        this.ids = ids;
        this.types = types;
        this.texts = texts;
    }

    /** Returns the token ids. */
    public int[] ids() {
        return ids;
    }

    /** Returns the segment id of each token. */
    public int[] types() {
        return types;
    }

    /**
     * Cuts the texts as transformers' {@code longest_first} does: the longer one alone if that is enough, and else both to
     * half of the room.
     */
    public Encoding truncate(int limit, boolean cutsStart) {
        if (ids.length <= limit) {
            return this;
        }
        int[] lengths = {lengthOf(0), lengthOf(1)};
        int room = Math.max(0, limit - (ids.length - lengths[0] - lengths[1]));
        int shorter = lengths[0] > lengths[1] ? 1 : 0;
        int[] left = new int[2];
        left[shorter] = Math.min(lengths[shorter], room / 2);
        left[1 - shorter] = room - left[shorter];

        boolean[] kept = new boolean[ids.length];
        for (int step = 0; step < ids.length; step++) {
            int i = cutsStart ? ids.length - 1 - step : step;
            kept[i] = texts[i] < 0 || left[texts[i]]-- > 0;
        }
        return new Encoding(keep(ids, kept), keep(types, kept), keep(texts, kept));
    }

    private int lengthOf(int text) {
        return (int) Arrays.stream(texts).filter(each -> each == text).count();
    }

    private static int[] keep(int[] values, boolean[] kept) {
        return IntStream.range(0, values.length)
                .filter(i -> kept[i])
                .map(i -> values[i])
                .toArray();
    }
}
