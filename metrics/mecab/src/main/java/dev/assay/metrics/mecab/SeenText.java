package dev.assay.metrics.mecab;

import dev.assay.api.Whitespace;
import java.util.Arrays;

/** The part of a text that reaches MeCab: sacreBLEU strips it as Python does, and a C string ends at a NUL. */
final class SeenText {
    private SeenText() {}

    /** Returns code points. */
    static int[] of(String whole) {
        String text = Whitespace.strip(whole);
        int[] codePoints = new int[text.length()];
        int count = 0;
        for (int i = 0, c; i < text.length() && (c = text.codePointAt(i)) != 0; i += Character.charCount(c)) {
            codePoints[count++] = c;
        }
        return count == codePoints.length ? codePoints : Arrays.copyOf(codePoints, count);
    }
}
