package dev.assay.internal.rows;

import dev.assay.spi.format.RangedSource;
import dev.assay.spi.format.support.Limits;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;

/**
 * The whole lines of a file that start within some of its bytes. Each range finds its own ends, and neighbours find the
 * same one, so the machines that read them need not talk.
 */
public final class LineRange {
    private static final int BLOCK_BYTES = 64 << 10;

    private final RangedSource.Opener file;
    private final long start;
    private final long end;
    private long lineFeeds;

    /** Finds the lines that start at or after {@code from}, and before {@code to}. */
    public LineRange(RangedSource.Opener file, long size, long from, long to) throws IOException {
        this.file = file;
        this.start = nextLine(file, size, from);
        this.end = nextLine(file, size, to);
    }

    public long size() {
        return end - start;
    }

    /** Opens some of the range's bytes, counting from its start. */
    public InputStream open(long from, long to) throws IOException {
        return file.open(start + from, start + to);
    }

    /** Does the same, and counts for {@link #lineFeeds}. */
    public InputStream openCounting(long from, long to) throws IOException {
        lineFeeds = 0;
        return new FilterInputStream(open(from, to)) {
            @Override
            public int read() throws IOException {
                int read = in.read();
                lineFeeds += read == '\n' ? 1 : 0;
                return read;
            }

            @Override
            public int read(byte[] bytes, int offset, int length) throws IOException {
                int read = in.read(bytes, offset, length);
                int found = 0;
                for (int i = offset; i < offset + read; i++) {
                    found += bytes[i] == '\n' ? 1 : 0;
                }
                lineFeeds += found;
                return read;
            }
        };
    }

    /** Returns how many were read from the last stream that counted. A blank line is a line, though not a row. */
    public long lineFeeds() {
        return lineFeeds;
    }

    /** In UTF-8 the line feed's byte is never part of another character. */
    private static long nextLine(RangedSource.Opener file, long size, long from) throws IOException {
        if (from == 0 || from >= size) {
            return Math.min(from, size);
        }
        // The search may give up inside a line that is over the limit. The range where that line starts refuses it.
        long limit = Math.min(size, from + Limits.ROW_BYTES + 7);
        for (long block = from - 1; block < limit; block += BLOCK_BYTES) {
            try (InputStream in = file.open(block, Math.min(limit, block + BLOCK_BYTES))) {
                byte[] bytes = in.readAllBytes();
                for (int i = 0; i < bytes.length; i++) {
                    if (bytes[i] == '\n') {
                        return block + i + 1;
                    }
                }
            }
        }
        return limit;
    }
}
