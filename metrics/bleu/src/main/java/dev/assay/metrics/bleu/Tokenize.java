package dev.assay.metrics.bleu;

import dev.assay.metrics.text.Tokenizer;

/** The values of the {@code tokenize} option. */
enum Tokenize {
    MTEVAL_13A("13a", Tokenizer.MTEVAL_13A),
    INTL("intl", Tokenizer.INTL),
    ZH("zh", Tokenizer.ZH),
    CHAR("char", Tokenizer.CHAR),
    NONE("none", Tokenizer.WHITESPACE);

    private final String spelling;
    final Tokenizer tokenizer;

    Tokenize(String spelling, Tokenizer tokenizer) {
        this.spelling = spelling;
        this.tokenizer = tokenizer;
    }

    @Override
    public String toString() {
        return spelling;
    }
}
