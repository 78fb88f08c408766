package dev.assay.metrics.perplexity.internal;

/** Tokens that a model reads together. The last few are scored, and the rest are their context. */
public final class Window {
    private final int[] ids;
    private final int scored;

    /** Creates a window that scores its last {@code scored} tokens, which must leave at least one as context. */
    public Window(int[] ids, int scored) {
        this.ids = ids;
        this.scored = scored;
    }

    /** Returns the token ids, which must not be changed. */
    public int[] ids() {
        return ids;
    }

    /** Returns how many tokens at the end are scored. */
    public int scored() {
        return scored;
    }
}
