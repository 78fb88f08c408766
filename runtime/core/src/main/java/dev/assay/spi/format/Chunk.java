package dev.assay.spi.format;

import dev.assay.api.BadRowException;

/** Consecutive rows that may not have been parsed yet. One thread uses a chunk at a time. */
public interface Chunk {
    int size();

    /**
     * Parses a row.
     *
     * @throws BadRowException if this row alone is bad
     */
    RawRow row(int index);

    /** Names where a row is, such as {@code rows.jsonl, line 7}. */
    String place(int index);
}
