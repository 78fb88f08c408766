package dev.assay.metrics.text.internal;

/** A row's texts as ids below {@link #vocabularySize}, which is small enough for kernels to index arrays by id. */
public final class TokenizedRow {
    public final TokenizedText prediction;
    public final TokenizedText[] references;
    public final int vocabularySize;

    public TokenizedRow(TokenizedText prediction, TokenizedText[] references, int vocabularySize) {
        this.prediction = prediction;
        this.references = references;
        this.vocabularySize = vocabularySize;
    }
}
