package dev.assay.internal.lines;

import dev.assay.api.ByteSearch;
import dev.assay.spi.format.ByteSource;
import dev.assay.spi.format.RowReader;
import dev.assay.spi.format.support.Limits;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;

/** Finds lines, which end at LF alone, and hands them out in blocks. It drops a BOM. */
public final class LineReader implements Closeable {
    private final String name;
    private final InputStream in;
    private byte[] buffer = new byte[2 * RowReader.CHUNK_BYTES];
    private int filled;
    private boolean ended;

    /** The pending block starts here in the buffer, and its lines end at these distances from there. */
    private int blockStart;

    private int[] bounds = new int[1024];
    private int lines;

    private long firstLine;
    private long position;

    public LineReader(ByteSource source, long firstLine) throws IOException {
        this.name = source.name();
        this.in = source.open();
        this.firstLine = firstLine;
        filled = in.readNBytes(buffer, 0, 3);
        if (firstLine == 1 && buffer[0] == (byte) 0xEF && buffer[1] == (byte) 0xBB && buffer[2] == (byte) 0xBF) {
            blockStart = 3;
            position = 3;
        }
    }

    /** Adds the next line to the pending block, or returns false at the end. */
    private boolean advance() throws IOException {
        int start = bounds[lines];
        int scanned = start;
        while (true) {
            int feed = ByteSearch.find('\n', buffer, blockStart + scanned, filled);
            scanned = Math.min(filled, feed + 1) - blockStart;
            if (scanned - start > Limits.ROW_BYTES) {
                throw Limits.rowTooLong(name + ", line " + (firstLine + lines), "Put each row on a line of its own.");
            }
            if (feed < filled || !fill()) {
                break;
            }
        }
        if (scanned == start) {
            return false;
        }
        if (lines + 1 == bounds.length) {
            bounds = Arrays.copyOf(bounds, 2 * bounds.length);
        }
        bounds[++lines] = scanned;
        return true;
    }

    /** Returns the pending block, and starts a new one. */
    private Lines take() {
        int length = bounds[lines];
        Lines block = new Lines(
                name,
                firstLine,
                Arrays.copyOfRange(buffer, blockStart, blockStart + length),
                Arrays.copyOf(bounds, lines + 1));
        blockStart += length;
        position += length;
        firstLine += lines;
        lines = 0;
        return block;
    }

    /** Returns the next block, which is empty at the end. */
    public Lines next(int maxLines) throws IOException {
        boolean more = true;
        while (more && lines < maxLines && bounds[lines] < RowReader.CHUNK_BYTES) {
            more = advance();
        }
        return take();
    }

    /** Returns the offset of the pending block in the source. */
    public long position() {
        return position;
    }

    @Override
    public void close() throws IOException {
        in.close();
    }

    private boolean fill() throws IOException {
        if (ended) {
            return false;
        }
        if (filled == buffer.length) {
            filled -= blockStart;
            byte[] target = filled > buffer.length * 0.75 ? new byte[2 * buffer.length] : buffer;
            System.arraycopy(buffer, blockStart, target, 0, filled);
            buffer = target;
            blockStart = 0;
        }
        int read = in.read(buffer, filled, buffer.length - filled);
        ended = read < 0;
        filled += Math.max(0, read);
        return !ended;
    }
}
