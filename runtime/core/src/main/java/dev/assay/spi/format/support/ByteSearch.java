package dev.assay.spi.format.support;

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
        for (; i <= to - Long.BYTES; i += Long.BYTES) {
            long feeds = zeroBytes(eight(bytes, i) ^ ('\n' * LOW_BITS));
            if (feeds != 0) {
                return i + firstMarked(feeds);
            }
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

    /** Finds the first of three bytes. */
    public static int anyOf(byte[] bytes, int from, char one, char two, char three) {
        int i = from;
        for (; i + Long.BYTES <= bytes.length; i += Long.BYTES) {
            long eight = (long) LONGS.get(bytes, i);
            if (zeroBytes(eight ^ (one * LOW_BITS)) != 0
                    || zeroBytes(eight ^ (two * LOW_BITS)) != 0
                    || zeroBytes(eight ^ (three * LOW_BITS)) != 0) {
                break;
            }
        }
        while (i < bytes.length && bytes[i] != one && bytes[i] != two && bytes[i] != three) {
            i++;
        }
        return i;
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

    private static long zeroBytes(long eight) {
        return (eight - LOW_BITS) & ~eight & HIGH_BITS;
    }
}
