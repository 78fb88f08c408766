package dev.assay.metrics.text.internal;

import java.util.Arrays;

/** One text's characters and the spans that a scanner found in them. It is reused from text to text. */
public final class Tokens {
    private static final int LONGEST_STRETCH = 1024;

    char[] chars = new char[4 * LONGEST_STRETCH];
    int length;
    /** Each token's start and end in turn. Their number is odd while a token is open. */
    int[] bounds = new int[2 * LONGEST_STRETCH];

    private int boundCount;
    /** For each line feed, the number of tokens before it. */
    final Ints lineBreaks = new Ints();

    boolean droppedLetters;

    void load(String text) {
        length = text.length();
        // Spelling reads whole groups of eight.
        if (length + 8 > chars.length) {
            chars = new char[Math.max(length + 8, 2 * chars.length)];
        }
        text.getChars(0, length, chars, 0);
        boundCount = 0;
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

    int count() {
        return boundCount / 2;
    }

    String token(int index) {
        return new String(chars, bounds[2 * index], bounds[2 * index + 1] - bounds[2 * index]);
    }

    int codePointAt(int index) {
        return Character.codePointAt(chars, index, length);
    }

    /** Takes in words and spaces, and returns the index of the first character of another kind, or the length. */
    int scanPlain(byte[] kinds, int from) {
        int end = from;
        int stop;
        do {
            reserve(LONGEST_STRETCH + 4);
            stop = Math.min(length, end + LONGEST_STRETCH);
            end = scanStretch(kinds, end, stop);
        } while (end == stop && end < length);
        return end;
    }

    /** After {@link #scanPlain}: starts a token here, unless one is open. */
    void open(int index) {
        bounds[boundCount] = index;
        boundCount |= 1;
    }

    /** After {@link #scanPlain}: ends the open token here, if there is one. */
    void close(int index) {
        bounds[boundCount] = index;
        boundCount += boundCount & 1;
    }

    /** Adds a token, unless the span is empty. */
    void add(int start, int end) {
        if (start < end) {
            reserve(2);
            bounds[boundCount++] = start;
            bounds[boundCount++] = end;
        }
    }

    /** Notes a character that belongs to no token. */
    void skip(int c) {
        if (c == '\n') {
            lineBreaks.add(count());
        }
    }

    /** Writes a bound at every character, and keeps it only at a change: where a word ends cannot be predicted. */
    private int scanStretch(byte[] kinds, int from, int to) {
        char[] chars = this.chars;
        int[] bounds = this.bounds;
        int count = boundCount;
        int previous = count & 1;
        int i = from;
        for (int kind; i < to && (kind = kinds[chars[i]]) <= Kinds.WORD; i++) {
            bounds[count] = i;
            count += kind ^ previous;
            previous = kind;
        }
        boundCount = count;
        return i;
    }

    private void reserve(int more) {
        if (boundCount + more > bounds.length) {
            bounds = Arrays.copyOf(bounds, bounds.length + bounds.length / 2 + more);
        }
    }
}
