package dev.assay.metrics.text.internal;

import dev.assay.api.Utf8;
import dev.assay.api.Whitespace;

/** The tokenisers that find runs of one kind of character. They note line feeds, which summary-level ROUGE needs. */
final class WordScanner {
    private static final int FIRST_COMBINING = 0x300;

    private static final Kinds ASCII =
            new Kinds(Kinds.SPACE, Kinds.NOTABLE, "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz", "");
    private static final Kinds WHITESPACE = new Kinds(Kinds.WORD, Kinds.WORD, "", Kinds.SPACES);

    private WordScanner() {}

    static void scanWhitespace(Tokens tokens) {
        scanWhitespace(tokens, false);
    }

    /** jiwer cuts words at a space or at a run of whitespace, so a lone tab or no-break space stays inside its word. */
    static void scanWhitespace(Tokens tokens, boolean asJiwer) {
        for (int i = tokens.scanPlain(WHITESPACE, 0), next; i < tokens.length; i = tokens.scanPlain(WHITESPACE, next)) {
            int c = tokens.codePointAt(i);
            next = i + Utf8.width(c);
            if (!Whitespace.isSpace(c) || (asJiwer && standsAlone(tokens, i, next))) {
                tokens.open(i);
            } else {
                tokens.close(i);
                tokens.skip(c);
            }
        }
        tokens.close(tokens.length);
    }

    static void scanCodePoints(Tokens tokens) {
        for (int i = 0, next; i < tokens.length; i = next) {
            int c = tokens.codePointAt(i);
            next = i + Utf8.width(c);
            if (Whitespace.isSpace(c)) {
                tokens.skip(c);
            } else {
                tokens.add(i, next);
            }
        }
    }

    static void scanAscii(Tokens tokens) {
        for (int i = tokens.scanPlain(ASCII, 0), next; i < tokens.length; i = tokens.scanPlain(ASCII, next)) {
            int c = tokens.codePointAt(i);
            next = i + Utf8.width(c);
            tokens.close(i);
            tokens.skip(c);
            tokens.droppedLetters = tokens.droppedLetters || (c != '\n' && isLetterOrDigit(c));
        }
        tokens.close(tokens.length);
    }

    static void scanUnicode(Tokens tokens) {
        // Where the ASCII scanner drops nothing, both agree, and it is the faster.
        scanAscii(tokens);
        if (tokens.droppedLetters) {
            if (mayCompose(tokens)) {
                tokens.load(Nfc.of(tokens.text()));
            } else {
                tokens.restart();
            }
            scanLetters(tokens);
        }
    }

    private static boolean standsAlone(Tokens tokens, int start, int end) {
        return start > 0
                && !Whitespace.isSpace(tokens.codePointBefore(start))
                && !Whitespace.isSpace(tokens.codePointAt(end));
    }

    private static void scanLetters(Tokens tokens) {
        int start = 0;
        boolean single = false;
        for (int i = 0, next; i < tokens.length; i = next) {
            int c = tokens.codePointAt(i);
            next = i + Utf8.width(c);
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
        return (c == 0x200C || c == 0x200D) && tokens.bytes[next] < 0 && isLetterOrDigit(tokens.codePointAt(next));
    }

    private static boolean isLetterOrDigit(int c) {
        Category category = Category.of(c);
        return category == Category.LETTER || category == Category.MARK || category == Category.NUMBER;
    }

    private static boolean mayCompose(Tokens tokens) {
        for (int i = 0, c; i < tokens.length; i += Utf8.width(c)) {
            c = tokens.codePointAt(i);
            // Quotation marks and dashes are common, and NFC leaves them alone.
            if (c >= FIRST_COMBINING && (c < 0x2010 || c > 0x2027)) {
                return true;
            }
        }
        return false;
    }
}
