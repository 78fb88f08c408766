package dev.assay.metrics.text.internal;

/** The built-in scanners. The public {@code Tokenizer} describes each under the same name. */
public enum Scanners implements Scanner {
    MTEVAL_13A,
    INTL,
    ZH,
    CHAR,
    WHITESPACE,
    ASCII,
    UNICODE,
    /** Words as jiwer cuts them. Only {@code wer} has it. */
    JIWER;

    @Override
    public void scan(Tokens tokens) {
        switch (this) {
            case MTEVAL_13A -> MtevalScanner.scan13a(tokens);
            case INTL -> MtevalScanner.scanIntl(tokens);
            case ZH -> MtevalScanner.scanZh(tokens);
            case CHAR -> WordScanner.scanCodePoints(tokens);
            case WHITESPACE -> WordScanner.scanWhitespace(tokens);
            case ASCII -> WordScanner.scanAscii(tokens);
            case UNICODE -> WordScanner.scanUnicode(tokens);
            case JIWER -> WordScanner.scanWhitespace(tokens, /* asJiwer= */ true);
        }
    }
}
