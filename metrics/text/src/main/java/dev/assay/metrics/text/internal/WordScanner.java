package dev.assay.metrics.text.internal;

/** The tokenisers that find runs of one kind of character. They note line feeds, which summary-level ROUGE needs. */
final class WordScanner {
    private static final int FIRST_COMBINING = 0x300;
    private static final int FIRST_NON_ASCII = 0x80;

    /** The kind of a character that ends a word and needs a second look. */
    private static final byte NOTABLE = 2;

    private static final byte[] ASCII_KINDS = new Kinds(NOTABLE)
            .range(0, FIRST_NON_ASCII - 1, Kinds.SPACE)
            .range('0', '9', Kinds.WORD)
            .range('A', 'Z', Kinds.WORD)
            .range('a', 'z', Kinds.WORD)
            .each("\n", NOTABLE)
            .byCharacter;
    private static final byte[] WHITESPACE_KINDS =
            new Kinds(Kinds.WORD).each(PythonText.SPACES, Kinds.SPACE).each("\n", NOTABLE).byCharacter;

    private WordScanner() {}

    static void scanWhitespace(Tokens tokens) {
        scanRuns(tokens, WHITESPACE_KINDS);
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
        scanRuns(tokens, ASCII_KINDS);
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

    private static void scanRuns(Tokens tokens, byte[] kinds) {
        for (int i = tokens.scanPlain(kinds, 0); i < tokens.length; i = tokens.scanPlain(kinds, i + 1)) {
            tokens.close(i);
            tokens.skip(tokens.charAt(i));
            if (tokens.charAt(i) != '\n' && !tokens.droppedLetters) {
                tokens.droppedLetters = isLetterOrDigit(tokens.codePointAt(i));
            }
        }
        tokens.close(tokens.length);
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
                && tokens.charAt(next) >= FIRST_NON_ASCII
                && isLetterOrDigit(tokens.codePointAt(next));
    }

    private static boolean isLetterOrDigit(int c) {
        Category category = Category.of(c);
        return category == Category.LETTER || category == Category.MARK || category == Category.NUMBER;
    }

    private static boolean mayCompose(Tokens tokens) {
        for (int i = 0; !tokens.isLatin1() && i < tokens.length; i++) {
            char c = tokens.charAt(i);
            // Quotation marks and dashes are common, and NFC leaves them alone.
            if (c >= FIRST_COMBINING && (c < 0x2010 || c > 0x2027)) {
                return true;
            }
        }
        return false;
    }
}
