package dev.assay.metrics.bleu;

import dev.assay.metrics.text.internal.Scanners;

/** The values of the {@code tokenize} option. */
enum Tokenize {
    MTEVAL_13A("13a", Scanners.MTEVAL_13A),
    INTL("intl", Scanners.INTL),
    ZH("zh", Scanners.ZH),
    CHAR("char", Scanners.CHAR),
    NONE("none", Scanners.WHITESPACE);

    private final String spelling;
    final Scanners tokenizer;

    Tokenize(String spelling, Scanners tokenizer) {
        this.spelling = spelling;
        this.tokenizer = tokenizer;
    }

    @Override
    public String toString() {
        return spelling;
    }
}
