package dev.assay.metrics.text.internal;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/** A text at one byte for each character, eight to a long, so that a word can be read with no loop. */
final class Spelling {
    /** Stands for U+00FF and all above. */
    private static final int WIDE = 0xFF;

    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final long LOW_BITS = 0x0101010101010101L;
    private static final long HIGH_BITS = 0x8080808080808080L;

    private long[] packed = new long[1024];

    /** The characters may be read up to seven places past the length. */
    void load(char[] chars, int length) {
        int groups = reserve(length);
        for (int group = 0; group < groups; group++) {
            packed[group] = pack(chars, 8 * group) | pack(chars, 8 * group + 4) << 32;
        }
    }

    /**
     * Takes in a text that is all Latin-1 and returns its bytes, or returns null for any other. Java stores such a text
     * as those bytes, so nothing here goes a character at a time.
     */
    byte @Nullable [] loadLatin1(String text, boolean lowerCase) {
        int length = text.length();
        // Two characters tell most texts in other scripts, which would be encoded for nothing.
        if (length > 0 && (text.charAt(length / 3) | text.charAt(length / 2)) > 0xFF) {
            return null;
        }
        byte[] bytes = text.getBytes(StandardCharsets.ISO_8859_1);
        if (bytes.length != length) {
            return null;
        }
        int groups = reserve(length);
        for (int group = 0; group < groups; group++) {
            int start = 8 * group;
            long eight = start + 8 <= length ? (long) LONGS.get(bytes, start) : tail(bytes, start);
            // The encoder writes a question mark for a character that Latin-1 lacks.
            if (wideBytes(eight ^ ~(LOW_BITS * '?')) != 0
                    && hasWideCharacter(text, start, Math.min(length, start + 8))) {
                return null;
            }
            packed[group] = lowerCase ? lower(eight) : eight;
        }
        return bytes;
    }

    /** Returns a character of a Latin-1 text. */
    char charAt(int index) {
        return (char) (packed[index >>> 3] >>> (8 * index) & 0xFF);
    }

    /** Returns the eight bytes from an index, the first lowest. Those past the text's end are arbitrary. */
    long at(int index) {
        int shift = 8 * index;
        return packed[index >>> 3] >>> shift | packed[(index >>> 3) + 1] << 1 << ~shift;
    }

    /** Returns 0 unless one of the bytes fails to tell its character. */
    static long wideBytes(long bytes) {
        return (~bytes - LOW_BITS) & bytes & HIGH_BITS;
    }

    /** Returns the number of groups. */
    private int reserve(int length) {
        int groups = (length + 7) / 8;
        if (groups + 2 > packed.length) {
            packed = new long[Math.max(groups + 2, 2 * packed.length)];
        }
        return groups;
    }

    private static long tail(byte[] bytes, int start) {
        long eight = 0;
        for (int i = bytes.length - 1; i >= start; i--) {
            eight = eight << 8 | (bytes[i] & 0xFF);
        }
        return eight;
    }

    private static boolean hasWideCharacter(String text, int start, int end) {
        int all = 0;
        for (int i = start; i < end; i++) {
            all |= text.charAt(i);
        }
        return all > 0xFF;
    }

    /** Latin-1's capitals are A to Z, and C0 to DE without the multiplication sign at D7. Each lacks the bit 0x20. */
    private static long lower(long eight) {
        long low = eight & ~HIGH_BITS;
        long ascii = atLeast(low, 'A') & ~atLeast(low, 'Z' + 1) & ~eight;
        long accented = atLeast(low, 0x40) & ~atLeast(low, 0x5F) & (~atLeast(low, 0x57) | atLeast(low, 0x58)) & eight;
        return eight | ((ascii | accented) & HIGH_BITS) >>> 2;
    }

    /** Sets the high bit of each seven-bit byte that reaches a value. */
    private static long atLeast(long bytes, int value) {
        return bytes + (0x80 - value) * LOW_BITS;
    }

    private static long pack(char[] chars, int from) {
        int a = chars[from];
        int b = chars[from + 1];
        int c = chars[from + 2];
        int d = chars[from + 3];
        return (narrow(a) | narrow(b) << 8 | narrow(c) << 16 | narrow(d) << 24) & 0xFFFFFFFFL;
    }

    private static int narrow(int c) {
        return (c | (WIDE - c) >> 31) & WIDE;
    }
}
