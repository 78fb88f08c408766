package dev.assay.api;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Looks through bytes eight at a time, in a long. A byte of it is <i>marked</i> if its highest bit is set. */
public final class ByteSearch {
    /** A byte times this is that byte eight times. */
    public static final long LOW_BITS = 0x0101010101010101L;

    /** The mark of each byte. */
    public static final long HIGH_BITS = 0x8080808080808080L;

    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    private ByteSearch() {}

    /** Returns the index of an ASCII character's first byte in a range, or else the range's end. */
    public static int find(char ascii, byte[] bytes, int from, int to) {
        long wanted = ascii * LOW_BITS;
        int i = from;
        for (int end = Math.min(to, bytes.length - 7); i < end; i += Long.BYTES) {
            long eight = (long) LONGS.get(bytes, i);
            long found = ((eight ^ wanted) - LOW_BITS) & ~eight & HIGH_BITS;
            if (found != 0) {
                return Math.min(to, i + firstMarked(found));
            }
        }
        while (i < to && bytes[i] != ascii) {
            i++;
        }
        return Math.min(to, i);
    }

    /** Returns eight bytes, with the first as the lowest. */
    public static long eight(byte[] bytes, int at) {
        return (long) LONGS.get(bytes, at);
    }

    /** Returns the first marked byte's place. Java's quick compiler makes slow code of numberOfTrailingZeros. */
    public static int firstMarked(long marks) {
        return (int) ((((marks & -marks) >>> 7) * 0x0001020304050607L) >>> 56);
    }
}
