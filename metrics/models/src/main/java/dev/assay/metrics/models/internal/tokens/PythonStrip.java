package dev.assay.metrics.models.internal.tokens;

import java.util.function.IntPredicate;

/** Python's {@code str.strip}, which unlike Java's also takes no-break spaces and U+0085. */
public final class PythonStrip {
    public static final IntPredicate SPACE = c -> Character.isWhitespace(c) || Character.isSpaceChar(c) || c == 0x85;

    private PythonStrip() {}

    /** Drops the characters that match at each end of a text. */
    public static String strip(String text, IntPredicate atStart, IntPredicate atEnd) {
        int start = 0;
        int end = text.length();
        while (start < end && atStart.test(text.charAt(start))) {
            start++;
        }
        while (start < end && atEnd.test(text.charAt(end - 1))) {
            end--;
        }
        return text.substring(start, end);
    }
}
