package dev.assay.spi.format.support;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Looks through bytes eight at a time. A search for a place returns the end of its range if it finds nothing. */
public final class ByteSearch {
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final long LOW_BITS = 0x0101010101010101L;
    private static final long HIGH_BITS = 0x8080808080808080L;

    private ByteSearch() {}

    public static int lineFeed(byte[] bytes, int from, int to) {
        int i = from;
        while (i + Long.BYTES <= to && !hasZeroByte((long) LONGS.get(bytes, i) ^ ('\n' * LOW_BITS))) {
            i += Long.BYTES;
        }
        while (i < to && bytes[i] != '\n') {
            i++;
        }
        return i;
    }

    public static int nonAscii(byte[] bytes, int from, int to) {
        int i = from;
        while (i + Long.BYTES <= to && ((long) LONGS.get(bytes, i) & HIGH_BITS) == 0) {
            i += Long.BYTES;
        }
        while (i < to && bytes[i] >= 0) {
            i++;
        }
        return i;
    }

    /** Returns whether a text has an opening angle or square bracket. Two calls of indexOf would take twice as long. */
    public static boolean hasBracket(String text) {
        byte[] bytes = text.getBytes(ISO_8859_1);
        int i = 0;
        for (; i + Long.BYTES <= bytes.length; i += Long.BYTES) {
            long eight = (long) LONGS.get(bytes, i);
            if (hasZeroByte(eight ^ ('<' * LOW_BITS)) || hasZeroByte(eight ^ ('[' * LOW_BITS))) {
                return true;
            }
        }
        while (i < bytes.length && bytes[i] != '<' && bytes[i] != '[') {
            i++;
        }
        return i < bytes.length;
    }

    /** Returns a place before which a text is all Latin-1. Encoding it turns any other character into a question mark. */
    public static int endOfLatin1(String text) {
        byte[] bytes = text.getBytes(ISO_8859_1);
        int i = 0;
        while (i + Long.BYTES <= bytes.length && !hasZeroByte((long) LONGS.get(bytes, i) ^ ('?' * LOW_BITS))) {
            i += Long.BYTES;
        }
        return i;
    }

    private static boolean hasZeroByte(long eight) {
        return ((eight - LOW_BITS) & ~eight & HIGH_BITS) != 0;
    }
}
