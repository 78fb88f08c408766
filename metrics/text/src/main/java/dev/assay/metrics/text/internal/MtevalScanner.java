package dev.assay.metrics.text.internal;

import dev.assay.api.Utf8;
import dev.assay.api.Whitespace;

/**
 * sacreBLEU's {@code 13a}, {@code zh} and {@code intl}, each in one pass.
 *
 * <p>The originals set a mark apart after a non-digit, and then before one, with patterns that consume both characters.
 * So in a run of marks the first pass takes every other one, and the second takes all but the last. That last mark
 * stays joined to a digit after it unless the first pass took it: {@code a..5} gives {@code a . .5}.
 */
final class MtevalScanner {
    /** Pairs of first and last. The first comes from a mistyped escape in sacreBLEU, and scores depend on it. */
    private static final int[] CHINESE = {
        0x2001, 0x2A6D, 0x2E80, 0x2FDF, 0x2FF0, 0x303F, 0x3100, 0x312F, 0x31A0, 0x31EF, 0x3200, 0x4DB5, 0x4E00, 0x9FBB,
        0xF900, 0xFA2D, 0xFA30, 0xFA6A, 0xFA70, 0xFAD9, 0xFE10, 0xFE1F, 0xFE30, 0xFE4F, 0xFF00, 0xFFEF
    };

    private static final String MARKS = "!\"#$%&()*+,-./:;<=>?@[\\]^_`{|}~" + Kinds.SPACES;
    private static final Kinds KINDS_13A = new Kinds(Kinds.WORD, Kinds.WORD, "", MARKS);
    private static final Kinds KINDS_ZH = new Kinds(Kinds.WORD, Kinds.NOTABLE, "", MARKS);

    private MtevalScanner() {}

    static void scan13a(Tokens tokens) {
        if (!scan(tokens, false, true)) {
            tokens.load(unescape(Whitespace.stripEnd(tokens.text())));
            scan(tokens, false, false);
        }
    }

    static void scanZh(Tokens tokens) {
        if (tokens.length > 0
                && (Whitespace.isSpace(tokens.codePointAt(0))
                        || Whitespace.isSpace(tokens.codePointBefore(tokens.length)))) {
            tokens.load(Whitespace.strip(tokens.text()));
        }
        scan(tokens, true, false);
    }

    static void scanIntl(Tokens tokens) {
        int length = tokens.length;
        while (length > 0 && Whitespace.isSpace(tokens.codePointBefore(length))) {
            length -= Utf8.width(tokens.codePointBefore(length));
        }
        int start = 0;
        boolean takesMark = false;
        for (int i = 0, next; i < length; i = next) {
            int c = tokens.codePointAt(i);
            next = i + Utf8.width(c);
            Category category = Category.of(c);
            boolean taken = takesMark && category == Category.PUNCTUATION;
            takesMark = !taken && category != Category.NUMBER;
            boolean apart = taken
                    || category == Category.SYMBOL
                    || (category == Category.PUNCTUATION
                            && next < length
                            && Category.of(tokens.codePointAt(next)) != Category.NUMBER);
            if (apart || Whitespace.isSpace(c)) {
                tokens.add(start, i);
                tokens.add(apart ? i : next, next);
                start = next;
            }
        }
        tokens.add(start, length);
    }

    /** Returns false, having done no useful work, if it is told to stop at markup and meets some. */
    private static boolean scan(Tokens tokens, boolean chinese, boolean stopAtMarkup) {
        Kinds kinds = chinese ? KINDS_ZH : KINDS_13A;
        byte[] bytes = tokens.bytes;
        int length = tokens.length;
        int lastTaken = -2;
        for (int i = tokens.scanPlain(kinds, 0), next; i < length; i = tokens.scanPlain(kinds, next)) {
            int c = tokens.codePointAt(i);
            next = i + Utf8.width(c);
            boolean joined = false;
            if (c == '.' || c == ',') {
                // 13a pads the text with a space at each end, and zh does not.
                if (i == 0 ? !chinese : !isDigit(bytes[i - 1]) && lastTaken != i - 1) {
                    lastTaken = i;
                } else {
                    joined = next == length ? chinese : isDigit(bytes[next]);
                }
            } else if (stopAtMarkup && mayStartMarkup(c, bytes[next])) {
                return false;
            } else if (c == '-') {
                joined = i == 0 || !isDigit(bytes[i - 1]);
            } else if (Whitespace.isSpace(c)) {
                tokens.close(i);
                continue;
            } else {
                joined = c >= 0x80 && !(chinese && isChinese(c));
            }
            if (joined) {
                tokens.open(i);
            } else {
                tokens.close(i);
                tokens.add(i, next);
            }
        }
        tokens.close(length);
        return true;
    }

    /** Tells from two characters whether {@link #unescape} may have work to do. */
    private static boolean mayStartMarkup(int c, byte next) {
        return c == '-' ? next == '\n' : c == '<' ? next == 's' : c == '&' && next != ' ';
    }

    private static String unescape(String text) {
        return text.replace("<skipped>", "")
                .replace("-\n", "")
                .replace("&quot;", "\"")
                .replace("&amp;", "&")
                .replace("&lt;", "<")
                .replace("&gt;", ">");
    }

    private static boolean isDigit(byte c) {
        return c >= '0' && c <= '9';
    }

    private static boolean isChinese(int c) {
        int range = 0;
        while (range < CHINESE.length && c > CHINESE[range + 1]) {
            range += 2;
        }
        return range < CHINESE.length && c >= CHINESE[range];
    }
}
