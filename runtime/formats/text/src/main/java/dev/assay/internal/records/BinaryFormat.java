package dev.assay.internal.records;

import dev.assay.internal.rows.RangedSource;
import dev.assay.internal.rows.ReadOptions;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Predicate;

/** A format that is not text. Each is a jar of its own, found with ServiceLoader, so that a project can leave it out. */
public interface BinaryFormat {
    /** Returns whether a file that starts with these bytes has this format. */
    boolean recognises(byte[] head);

    /** {@code known} says whether a text is the name of a column that some field goes by. */
    Records open(String name, Path file, ReadOptions options, Predicate<String> known) throws IOException;

    /** Returns files of about {@code bytes} that hold a file's rows between them, or none if it cannot be cut. */
    default List<RangedSource.Piece> split(RangedSource file, long bytes) {
        return List.of();
    }
}
