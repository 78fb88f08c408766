package dev.assay.metrics.text.internal;

/** A text as term ids, cut into lines. Kernels read the arrays directly, and must not change them. */
public final class TokenizedText {
    public final int[] ids;

    /** Where each line that has a term ends in {@link #ids}. */
    public final int[] lineEnds;

    /** Whether the tokeniser threw away letters or digits. */
    public final boolean droppedLetters;

    public TokenizedText(int[] ids, int[] lineEnds, boolean droppedLetters) {
        this.ids = ids;
        this.lineEnds = lineEnds;
        this.droppedLetters = droppedLetters;
    }
}
