package dev.assay.spi.format.support;

import dev.assay.api.Message;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The rows of a format that must be parsed in order, since a row's end cannot be found without parsing it. */
public interface Records extends Closeable {
    /**
     * One row.
     *
     * @param number its line or row, for {@link #place}
     * @param bytes about how much it holds
     * @param fault why this row alone is bad, if it is
     */
    record Entry(
            List<String> names,
            List<@Nullable Object> values,
            long number,
            long bytes,
            @Nullable String fault) {
        public static Entry bad(long number, String fault) {
            return new Entry(List.of(), List.of(), number, 0, fault);
        }

        /** Returns a row of cells that have no names yet. */
        public static Entry cells(List<@Nullable Object> values, long number, long bytes) {
            return new Entry(List.of(), values, number, bytes, null);
        }
    }

    /** Returns the next row, or null at the end. */
    @Nullable
    Entry next() throws IOException;

    /** Names where a row is. Any thread may call this. */
    String place(long number);

    /** Returns how much has been read, in the unit of {@link #size}. */
    long position();

    /** Returns how much there is to read, or -1 if that is not known. */
    long size();

    /** Returns doubts about the rows so far, as a message for each warning's code. */
    default Map<String, Message> warnings() {
        return Map.of();
    }
}
