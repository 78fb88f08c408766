package dev.assay.lambda;

import java.io.IOException;
import java.io.InputStream;

/** Cuts a file into ranges of whole lines. Each range finds its own ends, and neighbours find the same one. */
record Ranges(long size, long step) {
    /** Each range adds up to two parts to the file of rows, which S3 allows 10,000. */
    private static final int MOST = 4000;

    private static final int BLOCK_BYTES = 64 << 10;

    /** The engine refuses a longer row. */
    static final int LONGEST_ROW = 16 << 20;

    /** Reads a file's bytes from {@code start} up to {@code end}. */
    interface Bytes {
        InputStream open(long start, long end);
    }

    static Ranges of(long size, long wantedStep) {
        return new Ranges(size, Math.max(wantedStep, size / MOST + 1));
    }

    int count() {
        return Math.toIntExact((size + step - 1) / step);
    }

    /**
     * Returns where a range starts, and so where the one before it ends: at the first line that starts at or after its
     * share of the bytes. In UTF-8 the line feed's byte is never part of another character.
     */
    long start(int range, Bytes bytes) throws IOException {
        if (range == 0) {
            return 0;
        }
        long from = range * step - 1;
        // The search may give up inside a line that is over the limit, which the range where it starts then refuses.
        long limit = Math.min(size, from + LONGEST_ROW + 8);
        for (long block = from; block < limit; block += BLOCK_BYTES) {
            try (InputStream in = bytes.open(block, Math.min(limit, block + BLOCK_BYTES))) {
                byte[] read = in.readAllBytes();
                for (int i = 0; i < read.length; i++) {
                    if (read[i] == '\n') {
                        return block + i + 1;
                    }
                }
            }
        }
        return limit;
    }
}
