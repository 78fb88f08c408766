package dev.assay.metrics.text;

import dev.assay.metrics.text.internal.Analyzer;
import dev.assay.metrics.text.internal.Scanners;
import dev.assay.metrics.text.internal.TermFilter;
import java.util.List;

/** A way of cutting text into tokens. None of them changes letter case: see {@link #lowerCaseTokens}. */
public enum Tokenizer {
    /** sacreBLEU's {@code 13a}, the default of the WMT evaluations. */
    MTEVAL_13A,
    /** sacreBLEU's {@code intl}, which sets apart Unicode punctuation and symbols. */
    INTL,
    /** sacreBLEU's {@code zh}, which also sets apart each Chinese character. */
    ZH,
    /** Each code point that is not whitespace. */
    CHAR,
    /** Runs between whitespace, as Python's {@code str.split} finds them. */
    WHITESPACE,
    /** Runs of ASCII letters and digits, as in rouge-score. */
    ASCII,
    /** Runs of letters, marks and digits after NFC, and single characters in scripts that have no spaces. */
    UNICODE;

    /** Returns the tokens of a text. */
    public List<String> tokens(String text) {
        return new Analyzer(Scanners.valueOf(name()), false, TermFilter.NONE).terms(text);
    }

    /** Returns the tokens of a text that was first lower-cased as Python does it. */
    public List<String> lowerCaseTokens(String text) {
        return new Analyzer(Scanners.valueOf(name()), true, TermFilter.NONE).terms(text);
    }
}
