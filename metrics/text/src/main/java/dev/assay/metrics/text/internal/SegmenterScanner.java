package dev.assay.metrics.text.internal;

import dev.assay.api.Segmenter;
import dev.assay.api.Whitespace;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Scans with a tokeniser that was found by name. */
public final class SegmenterScanner implements Scanner {
    /** What a metric wants of the tokens. */
    public enum Use {
        /** Every token, as sacreBLEU counts them. */
        ALL_TOKENS,
        /** The tokens with a letter or digit. */
        WORDS,
        /** The same, with each line tokenised by itself, as rouge-score does for its sentences. */
        WORDS_BY_LINE
    }

    private final String name;
    private final Segmenter segmenter;
    private final Use use;

    SegmenterScanner(String name, Segmenter segmenter, Use use) {
        this.name = name;
        this.segmenter = segmenter;
        this.use = use;
    }

    @Override
    public void scan(Tokens tokens) {
        String text = tokens.text();
        StringBuilder spaced = new StringBuilder(2 * text.length());
        for (String line : use == Use.WORDS_BY_LINE ? text.split("\n", -1) : new String[] {text}) {
            for (String token : segmenter.tokens(Whitespace.stripEnd(line))) {
                if (use == Use.ALL_TOKENS) {
                    spaced.append(token).append(' ');
                } else {
                    appendWords(token, spaced);
                }
            }
            spaced.append('\n');
        }
        tokens.load(spaced.toString());
        WordScanner.scanWhitespace(tokens);
    }

    private static void appendWords(String token, StringBuilder spaced) {
        int start = 0;
        boolean word = false;
        for (int i = 0, c; i <= token.length(); i += Character.charCount(c)) {
            c = i < token.length() ? token.codePointAt(i) : ' ';
            if (Whitespace.isSpace(c)) {
                if (word) {
                    spaced.append(token, start, i).append(' ');
                }
                start = i + 1;
                word = false;
            } else if (!word) {
                word = Category.of(c) == Category.LETTER || Category.of(c) == Category.NUMBER;
            }
        }
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof SegmenterScanner that
                && name.equals(that.name)
                && segmenter.data().equals(that.segmenter.data())
                && use == that.use;
    }

    @Override
    public int hashCode() {
        return Objects.hash(name, segmenter.data(), use);
    }
}
