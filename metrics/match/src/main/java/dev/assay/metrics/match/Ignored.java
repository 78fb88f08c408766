package dev.assay.metrics.match;

import dev.assay.metrics.text.internal.PythonText;

/** What {@code exact_match} leaves out of a text under {@code normalize=none}. Punctuation and digits are ASCII's. */
record Ignored(boolean letterCase, boolean punctuation, boolean digits) {
    boolean any() {
        return letterCase || punctuation || digits;
    }

    /** Python's {@code string.punctuation}. */
    static boolean isPunctuation(int c) {
        return c > ' ' && c < 0x7F && !Character.isLetterOrDigit(c);
    }

    String removeFrom(String text) {
        char[] chars = (letterCase ? PythonText.lower(text) : text).toCharArray();
        int length = 0;
        for (char c : chars) {
            boolean isDigit = c >= '0' && c <= '9';

            if (!(digits && isDigit) && !(punctuation && isPunctuation(c))) {
                chars[length++] = c;
            }
        }
        return new String(chars, 0, length);
    }
}
