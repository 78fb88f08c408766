package dev.assay.metrics.text.internal;

/**
 * sacreBLEU's {@code 13a}, {@code zh} and {@code intl}, each in one pass.
 *
 * <p>The originals set a mark apart after a non-digit, and then before one, with patterns that consume both characters.
 * So in a run of marks the first pass takes every other one, and the second takes all but the last. That last mark
 * stays joined to a digit after it unless the first pass took it: {@code a..5} gives {@code a . .5}.
 */
final class MtevalScanner {
    private static final byte WORD = 0;
    private static final byte SPACE = 1;
    private static final byte APART = 2;
    private static final byte DOT = 3;
    private static final byte HYPHEN = 4;
    private static final byte[] LATIN_1 = latin1Classes();

    /** Pairs of first and last. The first comes from a mistyped escape in sacreBLEU, and scores depend on it. */
    private static final int[] CHINESE = {
        0x2001, 0x2A6D, 0x2E80, 0x2FDF, 0x2FF0, 0x303F, 0x3100, 0x312F, 0x31A0, 0x31EF, 0x3200, 0x4DB5, 0x4E00, 0x9FBB,
        0xF900, 0xFA2D, 0xFA30, 0xFA6A, 0xFA70, 0xFAD9, 0xFE10, 0xFE1F, 0xFE30, 0xFE4F, 0xFF00, 0xFFEF
    };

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
        while (length > 0 && PythonText.isSpace(tokens.chars[length - 1])) {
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
        char[] chars = tokens.chars;
        int length = tokens.length;
        int start = 0;
        int lastTaken = -2;
        for (int i = 0; i < length; i++) {
            char c = chars[i];
            int kind = c < LATIN_1.length ? LATIN_1[c] : wideClass(c, chinese);
            if (kind == WORD) {
                continue;
            }
            if (stopAtMarkup && (c == '&' || c == '<' || c == '\n')) {
                return false;
            }
            if (kind == DOT) {
                // 13a pads the text with a space at each end, and zh does not.
                if (i == 0 ? !chinese : !isDigit(chars[i - 1]) && lastTaken != i - 1) {
                    lastTaken = i;
                } else if (i + 1 == length ? chinese : isDigit(chars[i + 1])) {
                    continue;
                }
            } else if (kind == HYPHEN && (i == 0 || !isDigit(chars[i - 1]))) {
                continue;
            }
            tokens.add(start, i);
            start = i + 1;
            if (kind != SPACE) {
                tokens.add(i, start);
            }
        }
        tokens.add(start, length);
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

    private static int wideClass(char c, boolean chinese) {
        if (PythonText.isSpace(c)) {
            return SPACE;
        }
        for (int i = 0; chinese && i < CHINESE.length && c >= CHINESE[i]; i += 2) {
            if (c <= CHINESE[i + 1]) {
                return APART;
            }
        }
        return WORD;
    }

    private static byte[] latin1Classes() {
        byte[] classes = new byte[0x100];
        for (int c = 0; c < classes.length; c++) {
            classes[c] = PythonText.isSpace(c) ? SPACE : WORD;
        }
        String apart = "!\"#$%&()*+/:;<=>?@[\\]^_`{|}~";
        for (int i = 0; i < apart.length(); i++) {
            classes[apart.charAt(i)] = APART;
        }
        classes['.'] = DOT;
        classes[','] = DOT;
        classes['-'] = HYPHEN;
        return classes;
    }
}
