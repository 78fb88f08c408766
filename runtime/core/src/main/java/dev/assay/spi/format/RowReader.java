package dev.assay.spi.format;

import dev.assay.Request.InputFormat;
import dev.assay.api.Message;
import java.io.Closeable;
import java.io.IOException;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Cuts an input into chunks. One thread calls it at a time. */
public interface RowReader extends Closeable {
    /** A chunk ends once it has about this many bytes, so that a batch's derived forms stay in the CPU's cache. */
    int CHUNK_BYTES = 128 * 1024;

    /** The most rows that are worth asking for at once. */
    int CHUNK_ROWS = 512;

    /**
     * Returns the next rows, at least one and at most {@code maxRows}, or null at the end.
     *
     * @throws InputException if the input as a whole is bad
     */
    @Nullable
    Chunk next(int maxRows) throws IOException;

    /** Returns how much has been read, in the unit of {@link #size}. */
    long position();

    /** Returns how much there is to read, or -1 if that is not known. */
    long size();

    /** Returns null unless the rows are lines of plain text. Then it is TEXT, or a format with ids that they resemble. */
    default @Nullable InputFormat lineFormat() {
        return null;
    }

    /** Returns doubts about the input as a whole, as a message for each warning's code. */
    default Map<String, Message> warnings() {
        return Map.of();
    }
}
