package dev.assay.lambda;

import java.io.IOException;
import java.io.InputStream;

/** Counts the line feeds in the stream that was opened last. Errors name lines, and a blank line is not a row. */
final class LineCounter implements Ranges.Bytes {
    private final Ranges.Bytes bytes;
    private long lines;

    LineCounter(Ranges.Bytes bytes) {
        this.bytes = bytes;
    }

    long lines() {
        return lines;
    }

    @Override
    public InputStream open(long start, long end) {
        lines = 0;
        return new WatchedStream(bytes.open(start, end)) {
            @Override
            public int read(byte[] buffer, int offset, int length) throws IOException {
                int read = in.read(buffer, offset, length);
                int feeds = 0;
                for (int i = offset; i < offset + read; i++) {
                    feeds += buffer[i] == '\n' ? 1 : 0;
                }
                lines += feeds;
                return read;
            }
        };
    }
}
