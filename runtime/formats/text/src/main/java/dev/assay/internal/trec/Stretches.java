package dev.assay.internal.trec;

import java.util.Arrays;

/** Where a query's lines are in a file: runs of bytes, each packed into one long. */
final class Stretches {
    private static final int LENGTH_BITS = 25;
    private static final long LENGTH_MASK = (1L << LENGTH_BITS) - 1;

    private long[] packed = new long[1];
    int size;
    int lines;
    long bytes;

    void add(long offset, int length, int lineCount) {
        lines += lineCount;
        bytes += length;
        if (size > 0 && offset(size - 1) + length(size - 1) == offset && length(size - 1) + length <= LENGTH_MASK) {
            packed[size - 1] += length;
            return;
        }
        if (size == packed.length) {
            packed = Arrays.copyOf(packed, size + size / 2 + 1);
        }
        packed[size++] = offset << LENGTH_BITS | length;
    }

    long offset(int index) {
        return packed[index] >>> LENGTH_BITS;
    }

    int length(int index) {
        return (int) (packed[index] & LENGTH_MASK);
    }
}
