package dev.assay.internal.fields;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Tells quickly which texts may hold a tag. Every row is asked, and two calls of indexOf would take 5% of a run. */
public final class Brackets {
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final long LOW_BITS = 0x0101010101010101L;
    private static final long HIGH_BITS = 0x8080808080808080L;

    private Brackets() {}

    /** Returns whether a text has an opening angle or square bracket. It looks at eight characters at once. */
    public static boolean occurIn(String text) {
        byte[] bytes = text.getBytes(ISO_8859_1);
        long found = 0;
        int at = 0;
        for (; at + Long.BYTES <= bytes.length; at += Long.BYTES) {
            long eight = (long) LONGS.get(bytes, at);
            found |= zeroBytes(eight ^ (LOW_BITS * '<')) | zeroBytes(eight ^ (LOW_BITS * '['));
        }
        for (; at < bytes.length; at++) {
            found |= bytes[at] == '<' || bytes[at] == '[' ? 1 : 0;
        }
        return found != 0;
    }

    /** Returns 0 unless some byte is 0. */
    private static long zeroBytes(long eight) {
        return (eight - LOW_BITS) & ~eight & HIGH_BITS;
    }
}
