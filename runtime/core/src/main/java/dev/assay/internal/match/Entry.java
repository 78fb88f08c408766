package dev.assay.internal.match;

import dev.assay.spi.format.RawRow;
import dev.assay.spi.format.support.ParsedRow;
import org.jspecify.annotations.Nullable;

/**
 * A row of one source, or the reason why it could not be read.
 *
 * @param position counts the source's rows from 0
 * @param bytes about how much it holds, if it was read back from a temporary file
 */
record Entry(ParsedRow parsed, @Nullable Object id, long position, int bytes) {
    boolean isMalformed() {
        return parsed.fault() != null;
    }

    RawRow row() {
        return parsed.row();
    }

    String place() {
        return parsed.place().get();
    }

    String label() {
        return id == null ? place() : "id " + id;
    }
}
