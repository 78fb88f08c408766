package dev.assay.metrics.text.internal;

/** Gives the terms of one row ids that count from 0. */
interface Numbering {
    /** The id of a token that is no term, such as a stop word. */
    int DROPPED = -1;

    /** Returns the id of each token. */
    int[] intern(Tokens tokens);

    int size();

    /** Forgets the terms from an id on. */
    void truncate(int firstId);
}
