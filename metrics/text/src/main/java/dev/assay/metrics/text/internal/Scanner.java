package dev.assay.metrics.text.internal;

/** Finds the tokens of a text. Scanners that find the same tokens are equal, so that metrics can share them. */
public interface Scanner {
    /** Adds the tokens of the text that is loaded. It may load another text in its place. */
    void scan(Tokens tokens);
}
