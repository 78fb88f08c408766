package dev.assay.metrics.text.internal;

import java.util.Arrays;

/** One text's characters and the spans that a scanner found in them. It is reused from text to text. */
final class Tokens {
    char[] chars = new char[256];
    int length;

    int[] starts = new int[256];
    int[] ends = new int[256];
    int count;

    /** For each line feed, the number of tokens before it. */
    final Ints lineBreaks = new Ints();

    boolean droppedLetters;

    void load(String text) {
        length = text.length();
        if (length > chars.length) {
            chars = new char[Math.max(length, 2 * chars.length)];
        }
        text.getChars(0, length, chars, 0);
        count = 0;
        lineBreaks.clear();
        droppedLetters = false;
    }

    void loadLowerCase(String text) {
        load(text);
        if (!PythonText.lowerInPlace(chars, length)) {
            load(PythonText.lower(text));
        }
    }

    String text() {
        return new String(chars, 0, length);
    }

    int codePointAt(int index) {
        return Character.codePointAt(chars, index, length);
    }

    /** Adds a token, unless the span is empty. */
    void add(int start, int end) {
        if (start < end) {
            if (count == starts.length) {
                grow();
            }
            starts[count] = start;
            ends[count++] = end;
        }
    }

    /** Notes a character that belongs to no token. */
    void skip(int c) {
        if (c == '\n') {
            lineBreaks.add(count);
        }
    }

    private void grow() {
        starts = Arrays.copyOf(starts, 2 * count);
        ends = Arrays.copyOf(ends, 2 * count);
    }
}
