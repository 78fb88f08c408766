package dev.assay.metrics.mecab;

import java.util.Arrays;

/** The part of a text that reaches MeCab: sacreBLEU strips it as Python does, and a C string ends at a NUL. */
final class SeenText {
    private SeenText() {}

    /** Returns code points. */
    static int[] of(String text) {
        int start = 0;
        int end = text.length();
        while (start < end && isSpace(text.charAt(start))) {
            start++;
        }
        while (start < end && isSpace(text.charAt(end - 1))) {
            end--;
        }
        int[] codePoints = new int[end - start];
        int count = 0;
        for (int i = start, c; i < end && (c = text.codePointAt(i)) != 0; i += Character.charCount(c)) {
            codePoints[count++] = c;
        }
        return count == codePoints.length ? codePoints : Arrays.copyOf(codePoints, count);
    }

    private static boolean isSpace(char c) {
        return Character.isWhitespace(c) || Character.isSpaceChar(c) || c == 0x85;
    }
}
