package dev.assay.spi.format;

import java.io.IOException;
import java.util.List;

/** Turns a file's bytes into rows. The core finds formats with ServiceLoader, so a program can leave one out. */
public interface FileFormat {
    /** Returns whether a file has this format, by its first bytes and its name. No two formats may claim one file. */
    boolean recognises(ByteSource file) throws IOException;

    /** Starts reading at the first row. */
    RowReader open(ByteSource file, ReadOptions options) throws IOException;

    /** Returns files of about {@code bytes} that hold a file's rows between them, or none if it cannot be cut so. */
    default List<RangedSource.Piece> split(RangedSource file, long bytes) {
        return List.of();
    }

    /** Returns whether a file can be cut at any line feed, so that each part is read from {@link ReadOptions#firstLine}. */
    default boolean splitsAtLineEnds(ByteSource file, ReadOptions options) throws IOException {
        return false;
    }
}
