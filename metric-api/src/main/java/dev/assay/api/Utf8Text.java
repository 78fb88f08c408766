package dev.assay.api;

import static dev.assay.api.ByteSearch.HIGH_BITS;
import static dev.assay.api.ByteSearch.LOW_BITS;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A text as the bytes that a file has, for a metric that has no need of a string. {@link #toString} makes one when asked.
 * The pass that checks the bytes also notes which rare characters they have, so a search for those is mostly spared.
 */
public final class Utf8Text {
    /** The empty text. */
    public static final Utf8Text EMPTY = new Utf8Text(new byte[0], 0, 0, 0, "");

    // A survey has a bit for each block of 256 characters beyond ASCII, and one for each of four ASCII characters.
    private static final int LAST_BLOCK = 58;
    private static final long BEYOND_ASCII = (2L << LAST_BLOCK) - 1;
    private static final long ANYTHING = Long.MAX_VALUE;

    private final byte[] bytes;
    private final int from;
    private final int to;
    private final long survey;
    private @Nullable String string;

    private Utf8Text(byte[] bytes, int from, int to, long survey, @Nullable String string) {
        this.bytes = bytes;
        this.from = from;
        this.to = to;
        this.survey = survey;
        this.string = string;
    }

    /** Returns a range of bytes as a text, or null if it is not UTF-8. They are not copied, so they must not change. */
    public static @Nullable Utf8Text of(byte[] bytes, int from, int to) {
        long survey = survey(bytes, from, to);
        return survey < 0 ? null : new Utf8Text(bytes, from, to, survey, null);
    }

    /** Returns a string as a text. */
    public static Utf8Text of(String string) {
        byte[] bytes = string.getBytes(UTF_8);
        Utf8Text text = new Utf8Text(bytes, 0, bytes.length, survey(bytes, 0, bytes.length), string);
        // The JDK writes a question mark for a surrogate without its pair, which would make unlike words equal.
        for (int i = text.indexOf('?', 0), own = -1; i >= 0; i = text.indexOf('?', i + 1)) {
            own = string.indexOf('?', own + 1);
            if (own < 0) {
                return withLoneSurrogates(string);
            }
        }
        return text;
    }

    /** Returns the number of bytes. */
    public int size() {
        return to - from;
    }

    /** Returns one byte. */
    public byte byteAt(int index) {
        return bytes[from + Objects.checkIndex(index, to - from)];
    }

    /** Returns the last character of a text that is not empty. */
    public int lastCodePoint() {
        return Utf8.codePointBefore(bytes, to);
    }

    /** Copies the bytes to the start of an array, where {@link Utf8} can read them. */
    public void copyTo(byte[] target) {
        System.arraycopy(bytes, from, target, 0, to - from);
    }

    /** Returns whether every character is ASCII. */
    public boolean isAscii() {
        return (survey & BEYOND_ASCII) == 0;
    }

    /** Returns false, at once, if the text surely has no character in a range beyond ASCII. Both ends count. */
    public boolean mayHave(int firstCodePoint, int lastCodePoint) {
        return (survey & (2 * bitOfBlock(lastCodePoint) - bitOfBlock(firstCodePoint))) != 0;
    }

    /** Returns the index of an ASCII character's next byte, or -1. */
    public int indexOf(char ascii, int start) {
        long bit = bitOfAscii(ascii);
        int found = (survey & bit) == bit ? ByteSearch.find(ascii, bytes, from + start, to) : to;
        return found < to ? found - from : -1;
    }

    @Override
    public String toString() {
        String known = string;
        if (known == null) {
            // Java copies Latin-1 without looking at it.
            known = new String(bytes, from, to - from, isAscii() ? ISO_8859_1 : UTF_8);
            string = known;
        }
        return known;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Utf8Text that
                && size() == that.size()
                && Arrays.equals(bytes, from, to, that.bytes, that.from, that.to);
    }

    @Override
    public int hashCode() {
        return toString().hashCode();
    }

    /** Returns the bits of the rare characters that are there or, if a byte is not UTF-8, the complement of its index. */
    static long survey(byte[] bytes, int from, int to) {
        long found = 0;
        for (int i = skipUsual(bytes, from, to); i < to; ) {
            int c = bytes[i];
            if (c >= 0) {
                found |= bitOfAscii(c);
                i = skipUsual(bytes, i + 1, to);
            } else {
                c = Utf8.checkedCodePointAt(bytes, i, to);
                if (c < 0) {
                    return ~i;
                }
                found |= bitOfBlock(c);
                i += Utf8.width(c);
                i = i < to && bytes[i] < 0 ? i : skipUsual(bytes, i, to);
            }
        }
        return found;
    }

    /** Goes eight bytes at a time to the next that has a bit. It stops sooner in an array's last few bytes. */
    private static int skipUsual(byte[] bytes, int from, int to) {
        int i = from;
        for (int end = Math.min(to, bytes.length - 7); i < end; i += 8) {
            long eight = ByteSearch.eight(bytes, i);
            long stops = HIGH_BITS
                    & (eight
                            | ((eight ^ ('<' * LOW_BITS)) - LOW_BITS)
                            | ((eight ^ ('?' * LOW_BITS)) - LOW_BITS)
                            | ((eight ^ ('@' * LOW_BITS)) - LOW_BITS)
                            | ((eight ^ ('[' * LOW_BITS)) - LOW_BITS));
            if (stops != 0) {
                return i + ByteSearch.firstMarked(stops);
            }
        }
        return i;
    }

    /** These start the tags and marks that models leave in their output. Any other character has no bit. */
    private static long bitOfAscii(int c) {
        return c == '<' ? 1L << 59 : c == '?' ? 1L << 60 : c == '@' ? 1L << 61 : c == '[' ? 1L << 62 : 0;
    }

    private static long bitOfBlock(int codePoint) {
        return 1L << Math.min(codePoint >>> 8, LAST_BLOCK);
    }

    private static Utf8Text withLoneSurrogates(String string) {
        byte[] bytes = new byte[3 * string.length()];
        int size = 0;
        for (int c : string.codePoints().toArray()) {
            size = Utf8.put(c, bytes, size);
        }
        return new Utf8Text(bytes, 0, size, ANYTHING, string);
    }
}
