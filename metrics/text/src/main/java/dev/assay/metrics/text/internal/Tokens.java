package dev.assay.metrics.text.internal;

import static dev.assay.api.ByteSearch.HIGH_BITS;
import static dev.assay.api.ByteSearch.LOW_BITS;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.api.Utf8;
import dev.assay.api.Utf8Text;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/** One text's bytes and the spans that a scanner found in them. It is reused from text to text. */
public final class Tokens {
    static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    private static final int LONGEST_STRETCH = 1024;

    /** A word is read as two longs, even at the end of the text. */
    private static final int PADDING = 2 * Long.BYTES;

    /** The text, followed by a line feed, at which every scanner stops. */
    byte[] bytes = new byte[4 * LONGEST_STRETCH];

    int length;

    /** Each token's start and end in turn. Their number is odd while a token is open. */
    int[] bounds = new int[2 * LONGEST_STRETCH];

    private int boundCount;

    /** For each line feed, the number of tokens before it. */
    final Ints lineBreaks = new Ints();

    boolean droppedLetters;

    void load(String text) {
        load(Utf8Text.of(text));
    }

    void load(Utf8Text text) {
        length = text.size();
        if (length + PADDING > bytes.length) {
            bytes = new byte[Math.max(length + PADDING, 2 * bytes.length)];
        }
        text.copyTo(bytes);
        bytes[length] = '\n';
        restart();
    }

    void loadLowerCase(Utf8Text text) {
        load(text);
        byte[] bytes = this.bytes;
        for (int i = 0, end = length; i < end; ) {
            long eight = (long) LONGS.get(bytes, i);
            long low = eight & ~HIGH_BITS;
            long capitals = (low + (0x80 - 'A') * LOW_BITS) & ~(low + (0x7F - 'Z') * LOW_BITS) & ~eight & HIGH_BITS;
            LONGS.set(bytes, i, eight | capitals >>> 2);
            i = (eight & HIGH_BITS) == 0 ? i + Long.BYTES : lowerBeyondAscii(i, Math.min(end, i + Long.BYTES));
            if (i < 0) {
                load(PythonText.lower(text.toString()));
                return;
            }
        }
    }

    /** Forgets the tokens, and keeps the text. */
    void restart() {
        boundCount = 0;
        lineBreaks.clear();
        droppedLetters = false;
    }

    String text() {
        return text(0, length);
    }

    int count() {
        return boundCount / 2;
    }

    String token(int index) {
        return text(bounds[2 * index], bounds[2 * index + 1]);
    }

    int codePointAt(int index) {
        return Utf8.codePointAt(bytes, index);
    }

    int codePointBefore(int index) {
        return Utf8.codePointBefore(bytes, index);
    }

    /** Takes in words and spaces, and returns where the first character that may be another kind starts, or the length. */
    int scanPlain(Kinds kinds, int from) {
        int i = from;
        reserve(LONGEST_STRETCH + PADDING);
        while (kinds.byByte[bytes[i] & 0xFF] != Kinds.NOTABLE) {
            i = scanStretch(kinds.byByte, i, i + LONGEST_STRETCH);
            reserve(LONGEST_STRETCH + PADDING);
        }
        return i;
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

    /** Returns where the last character that starts in a range ends, or -1 if one cannot be changed in place. */
    private int lowerBeyondAscii(int from, int to) {
        int i = from;
        while (i < to) {
            if (bytes[i] >= 0) {
                i++;
                continue;
            }
            int c = codePointAt(i);
            int lower = PythonText.lowerAlone(c);
            if (lower < 0 || Utf8.width(lower) != Utf8.width(c)) {
                return -1;
            }
            i = lower == c ? i + Utf8.width(c) : Utf8.put(lower, bytes, i);
        }
        return i;
    }

    private String text(int start, int end) {
        String text = new String(bytes, start, end - start, UTF_8);
        if (text.indexOf('\uFFFD') < 0) {
            return text;
        }
        // The JDK may have put that for a surrogate without its pair.
        StringBuilder exact = new StringBuilder();
        for (int i = start; i < end; i += Utf8.width(codePointAt(i))) {
            exact.appendCodePoint(codePointAt(i));
        }
        return exact.toString();
    }

    /** Writes a bound at every byte, and keeps it only at a change: where a word ends cannot be predicted. */
    private int scanStretch(byte[] kinds, int from, int to) {
        byte[] bytes = this.bytes;
        int[] bounds = this.bounds;
        int count = boundCount;
        int i = from;
        for (int kind; i < to && (kind = kinds[bytes[i] & 0xFF]) != Kinds.NOTABLE; i++) {
            bounds[count] = i;
            count += (kind ^ count) & 1;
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
