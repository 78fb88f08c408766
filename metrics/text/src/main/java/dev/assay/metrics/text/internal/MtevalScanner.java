package dev.assay.metrics.text.internal;

/**
 * sacreBLEU's {@code 13a}, {@code zh} and {@code intl}, each in one pass.
 *
 * <p>The originals set a mark apart after a non-digit, and then before one, with patterns that consume both characters.
 * So in a run of marks the first pass takes every other one, and the second takes all but the last. That last mark
 * stays joined to a digit after it unless the first pass took it: {@code a..5} gives {@code a . .5}.
 */
final class MtevalScanner {
    private static final byte APART = 2;
    private static final byte DOT = 3;
    private static final byte HYPHEN = 4;
    private static final byte LINE_FEED = 5;

    /** Pairs of first and last. The first comes from a mistyped escape in sacreBLEU, and scores depend on it. */
    private static final int[] CHINESE = {
        0x2001, 0x2A6D, 0x2E80, 0x2FDF, 0x2FF0, 0x303F, 0x3100, 0x312F, 0x31A0, 0x31EF, 0x3200, 0x4DB5, 0x4E00, 0x9FBB,
        0xF900, 0xFA2D, 0xFA30, 0xFA6A, 0xFA70, 0xFAD9, 0xFE10, 0xFE1F, 0xFE30, 0xFE4F, 0xFF00, 0xFFEF
    };

    private static final byte[] KINDS_13A = kinds(false);
    private static final byte[] KINDS_ZH = kinds(true);

    private MtevalScanner() {}

    static void scan13a(Tokens tokens) {
        if (!scan(tokens, false, true)) {
            tokens.load(unescape(PythonText.stripEnd(tokens.text())));
            scan(tokens, false, false);
        }
    }

    static void scanZh(Tokens tokens) {
        tokens.load(PythonText.strip(tokens.text()));
        scan(tokens, true, false);
    }

    static void scanIntl(Tokens tokens) {
        int length = tokens.length;
        while (length > 0 && PythonText.isSpace(tokens.charAt(length - 1))) {
            length--;
        }
        int start = 0;
        boolean takesMark = false;
        for (int i = 0, next; i < length; i = next) {
            int c = tokens.codePointAt(i);
            next = i + Character.charCount(c);
            Category category = Category.of(c);
            boolean taken = takesMark && category == Category.PUNCTUATION;
            takesMark = !taken && category != Category.NUMBER;
            boolean apart = taken
                    || category == Category.SYMBOL
                    || (category == Category.PUNCTUATION
                            && next < length
                            && Category.of(tokens.codePointAt(next)) != Category.NUMBER);
            if (apart || PythonText.isSpace(c)) {
                tokens.add(start, i);
                tokens.add(apart ? i : next, next);
                start = next;
            }
        }
        tokens.add(start, length);
    }

    /** Returns false, having done no useful work, if it is told to stop at markup and meets some. */
    private static boolean scan(Tokens tokens, boolean chinese, boolean stopAtMarkup) {
        byte[] kinds = chinese ? KINDS_ZH : KINDS_13A;

        int length = tokens.length;
        int lastTaken = -2;
        for (int i = tokens.scanPlain(kinds, 0); i < length; i = tokens.scanPlain(kinds, i + 1)) {
            char c = tokens.charAt(i);
            if (stopAtMarkup && (c == '&' || c == '<' || c == '\n')) {
                return false;
            }
            boolean joined = kinds[c] == HYPHEN && (i == 0 || !isDigit(tokens.charAt(i - 1)));
            if (kinds[c] == DOT) {
                // 13a pads the text with a space at each end, and zh does not.
                if (i == 0 ? !chinese : !isDigit(tokens.charAt(i - 1)) && lastTaken != i - 1) {
                    lastTaken = i;
                } else {
                    joined = i + 1 == length ? chinese : isDigit(tokens.charAt(i + 1));
                }
            }
            if (joined) {
                tokens.open(i);
            } else {
                tokens.close(i);
                tokens.add(i, kinds[c] == LINE_FEED ? i : i + 1);
            }
        }
        tokens.close(length);
        return true;
    }

    private static String unescape(String text) {
        return text.replace("<skipped>", "")
                .replace("-\n", "")
                .replace("&quot;", "\"")
                .replace("&amp;", "&")
                .replace("&lt;", "<")
                .replace("&gt;", ">");
    }

    private static boolean isDigit(char c) {
        return c >= '0' && c <= '9';
    }

    private static byte[] kinds(boolean chinese) {
        Kinds kinds = new Kinds(Kinds.WORD);
        for (int i = 0; chinese && i < CHINESE.length; i += 2) {
            kinds.range(CHINESE[i], CHINESE[i + 1], APART);
        }
        kinds.each(PythonText.SPACES, Kinds.SPACE);
        kinds.each("!\"#$%&()*+/:;<=>?@[\\]^_`{|}~", APART);
        kinds.each(".,", DOT);
        kinds.each("-", HYPHEN);
        kinds.each("\n", LINE_FEED);
        return kinds.byCharacter;
    }
}
