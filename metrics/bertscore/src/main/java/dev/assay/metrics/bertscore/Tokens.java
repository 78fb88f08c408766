package dev.assay.metrics.bertscore;

import dev.assay.api.Encoder;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A text as an encoder reads it, from its opening special token to its closing one. Equal ids make equal tokens. */
final class Tokens {
    private final int[] ids;
    private final boolean truncated;

    Tokens(Encoder encoder, String text) {
        int[] whole = encoder.tokenizeSlow(text);
        ids = encoder.truncate(whole, encoder.maxTokens());
        truncated = ids.length < whole.length;
    }

    /** Returns the number of tokens. */
    int size() {
        return ids.length;
    }

    /** Returns a token's id. */
    int id(int index) {
        return ids[index];
    }

    /** Returns whether a token is other than the two that frame a text, which may also be written inside it. */
    boolean isOrdinary(int index) {
        return ids[index] != ids[0] && ids[index] != ids[ids.length - 1];
    }

    /** Returns whether the text has no token of its own. */
    boolean isEmpty() {
        return ids.length == 2;
    }

    /** Returns whether the text was cut to fit the model. */
    boolean isTruncated() {
        return truncated;
    }

    int[] ids() {
        return ids;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Tokens tokens && Arrays.equals(ids, tokens.ids);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(ids);
    }
}
