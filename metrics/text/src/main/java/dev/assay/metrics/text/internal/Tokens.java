package dev.assay.metrics.text.internal;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** One text's characters and the spans that a scanner found in them. It is reused from text to text. */
public final class Tokens {
    private static final int LONGEST_STRETCH = 1024;

    private final Spelling spelling = new Spelling();
    /** The bytes of a text that is all Latin-1, in their first case. Its characters are then in the spelling alone. */
    private byte @Nullable [] latin1;

    private char[] chars = new char[4 * LONGEST_STRETCH];
    int length;
    /** Each token's start and end in turn. Their number is odd while a token is open. */
    int[] bounds = new int[2 * LONGEST_STRETCH];

    private int boundCount;
    /** For each line feed, the number of tokens before it. */
    final Ints lineBreaks = new Ints();

    boolean droppedLetters;

    void load(String text) {
        load(text, false);
    }

    void loadLowerCase(String text) {
        load(text, true);
        if (latin1 == null && !PythonText.lowerInPlace(chars, length)) {
            load(PythonText.lower(text));
        }
    }

    /** Forgets the tokens, and keeps the text. */
    void restart() {
        boundCount = 0;
        lineBreaks.clear();
        droppedLetters = false;
    }

    boolean isLatin1() {
        return latin1 != null;
    }

    String text() {
        return new String(chars(0, length), 0, length);
    }

    int count() {
        return boundCount / 2;
    }

    String token(int index) {
        int start = bounds[2 * index];
        int end = bounds[2 * index + 1];
        return new String(chars(start, end), start, end - start);
    }

    char charAt(int index) {
        return latin1 == null ? chars[index] : spelling.charAt(index);
    }

    int codePointAt(int index) {
        return latin1 == null ? Character.codePointAt(chars, index, length) : spelling.charAt(index);
    }

    /** Returns an array that has the text's characters from {@code start} up to {@code end}, each at its own index. */
    char[] chars(int start, int end) {
        for (int i = start; latin1 != null && i < end; i++) {
            chars[i] = spelling.charAt(i);
        }
        return chars;
    }

    Spelling spelling() {
        if (latin1 == null) {
            spelling.load(chars, length);
        }
        return spelling;
    }

    /** Takes in words and spaces, and returns the index of the first character of another kind, or the length. */
    int scanPlain(byte[] kinds, int from) {
        int end = from;
        int stop;
        do {
            reserve(LONGEST_STRETCH + 4);
            stop = Math.min(length, end + LONGEST_STRETCH);
            end = latin1 == null ? scanStretch(kinds, end, stop) : scanStretch(latin1, kinds, end, stop);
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

    private void load(String text, boolean lowerLatin1) {
        length = text.length();
        // Spelling reads whole groups of eight.
        if (length + 8 > chars.length) {
            chars = new char[Math.max(length + 8, 2 * chars.length)];
        }
        latin1 = spelling.loadLatin1(text, lowerLatin1);
        if (latin1 == null) {
            text.getChars(0, length, chars, 0);
        }
        restart();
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

    /** The same for Latin-1. No scanner's kinds depend on a letter's case. */
    private int scanStretch(byte[] text, byte[] kinds, int from, int to) {
        int[] bounds = this.bounds;
        int count = boundCount;
        int previous = count & 1;
        int i = from;
        for (int kind; i < to && (kind = kinds[text[i] & 0xFF]) <= Kinds.WORD; i++) {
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
