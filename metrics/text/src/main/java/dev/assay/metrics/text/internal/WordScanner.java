package dev.assay.metrics.text.internal;

import java.text.Normalizer;

/** The tokenisers that find runs of one kind of character. They note line feeds, which summary-level ROUGE needs. */
final class WordScanner {
    private static final int FIRST_COMBINING = 0x300;
    private static final boolean[] ASCII_WORD = asciiWord();

    private WordScanner() {}

    static void scanWhitespace(Tokens tokens) {
        int start = 0;
        for (int i = 0; i < tokens.length; i++) {
            if (PythonText.isSpace(tokens.chars[i])) {
                tokens.add(start, i);
                tokens.skip(tokens.chars[i]);
                start = i + 1;
            }
        }
        tokens.add(start, tokens.length);
    }

    static void scanCodePoints(Tokens tokens) {
        for (int i = 0, next; i < tokens.length; i = next) {
            int c = tokens.codePointAt(i);
            next = i + Character.charCount(c);
            if (PythonText.isSpace(c)) {
                tokens.skip(c);
            } else {
                tokens.add(i, next);
            }
        }
    }

    static void scanAscii(Tokens tokens) {
        char[] chars = tokens.chars;
        int length = tokens.length;
        int start = 0;
        for (int i = 0; i < length; i++) {
            char c = chars[i];
            if (c < ASCII_WORD.length && ASCII_WORD[c]) {
                continue;
            }
            tokens.add(start, i);
            tokens.skip(c);
            start = i + 1;
            if (c >= ASCII_WORD.length && isLetterOrDigit(tokens.codePointAt(i))) {
                tokens.droppedLetters = true;
            }
        }
        tokens.add(start, length);
    }

    static void scanUnicode(Tokens tokens) {
        // Where the ASCII scanner drops nothing, both agree, and it is the faster.
        scanAscii(tokens);
        if (tokens.droppedLetters) {
            tokens.load(mayCompose(tokens) ? Normalizer.normalize(tokens.text(), Normalizer.Form.NFC) : tokens.text());
            scanLetters(tokens);
        }
    }

    private static void scanLetters(Tokens tokens) {
        int start = 0;
        boolean single = false;
        for (int i = 0, next; i < tokens.length; i = next) {
            int c = tokens.codePointAt(i);
            next = i + Character.charCount(c);
            Category category = Category.of(c);
            if (category == Category.LETTER || category == Category.NUMBER) {
                boolean unspaced = Scripts.isUnspaced(c) && !Character.isDigit(c);
                if (single || unspaced) {
                    tokens.add(start, i);
                    start = i;
                }
                single = unspaced;
            } else if (start == i || !(category == Category.MARK || (!single && joinsLetters(tokens, c, next)))) {
                tokens.add(start, i);
                tokens.skip(c);
                start = next;
            }
        }
        tokens.add(start, tokens.length);
    }

    /** Persian and the Indic scripts spell words with a zero-width joiner or non-joiner inside them. */
    private static boolean joinsLetters(Tokens tokens, int c, int next) {
        return (c == 0x200C || c == 0x200D)
                && next < tokens.length
                && tokens.chars[next] >= ASCII_WORD.length
                && isLetterOrDigit(tokens.codePointAt(next));
    }

    private static boolean isLetterOrDigit(int c) {
        Category category = Category.of(c);
        return category == Category.LETTER || category == Category.MARK || category == Category.NUMBER;
    }

    private static boolean mayCompose(Tokens tokens) {
        for (int i = 0; i < tokens.length; i++) {
            char c = tokens.chars[i];
            // Quotation marks and dashes are common, and NFC leaves them alone.
            if (c >= FIRST_COMBINING && (c < 0x2010 || c > 0x2027)) {
                return true;
            }
        }
        return false;
    }

    private static boolean[] asciiWord() {
        boolean[] word = new boolean[0x80];
        for (int c = 0; c < word.length; c++) {
            word[c] = Character.isLetterOrDigit(c);
        }
        return word;
    }
}
