package dev.assay.spi.format.support;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Looks through bytes eight at a time. A search returns the end of its range if it finds nothing. */
public final class ByteSearch {
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final long LOW_BITS = 0x0101010101010101L;
    private static final long HIGH_BITS = 0x8080808080808080L;

    private ByteSearch() {}

    public static int lineFeed(byte[] bytes, int from, int to) {
        int i = from;
        for (int end = Math.min(to, bytes.length - 7); i < end; i += Long.BYTES) {
            long eight = (long) LONGS.get(bytes, i);
            long found = ((eight ^ ('\n' * LOW_BITS)) - LOW_BITS) & ~eight & HIGH_BITS;
            if (found != 0) {
                return Math.min(to, i + firstMarked(found));
            }
        }
        while (i < to && bytes[i] != '\n') {
            i++;
        }
        return Math.min(to, i);
    }

    /** Finds what a JSON string cannot hold as it is: a quotation mark, a backslash or a control character. */
    public static int jsonStringBreak(byte[] bytes, int from, int to) {
        int i = from;
        for (int end = Math.min(to, bytes.length - 7); i < end; i += Long.BYTES) {
            long eight = (long) LONGS.get(bytes, i);
            long found = (((eight ^ ('"' * LOW_BITS)) - LOW_BITS)
                            | ((eight ^ ('\\' * LOW_BITS)) - LOW_BITS)
                            | (eight - ' ' * LOW_BITS))
                    & ~eight
                    & HIGH_BITS;
            if (found != 0) {
                return Math.min(to, i + firstMarked(found));
            }
        }
        while (i < to && bytes[i] != '"' && bytes[i] != '\\' && (bytes[i] & 0xFF) >= ' ') {
            i++;
        }
        return Math.min(to, i);
    }

    /** Returns eight bytes, with the first as the lowest. */
    public static long eight(byte[] bytes, int at) {
        return (long) LONGS.get(bytes, at);
    }

    /** Marks the first byte that is a space, is below it or is not ASCII, and maybe later ones. No mark is 0. */
    public static long notGraphic(long eight) {
        return ((eight - '!' * LOW_BITS) | eight) & HIGH_BITS;
    }

    /** Returns the first marked byte's place. Java's quick compiler makes slow code of numberOfTrailingZeros. */
    public static int firstMarked(long marks) {
        return (int) ((((marks & -marks) >>> 7) * 0x0001020304050607L) >>> 56);
    }
}
