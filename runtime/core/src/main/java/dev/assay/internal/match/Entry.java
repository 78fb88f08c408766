package dev.assay.internal.match;

import dev.assay.InputException;
import dev.assay.api.BadRowException;
import dev.assay.api.Message;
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

    /** Returns the error for a fault in this row that no setting may skip. */
    InputException refusal(BadRowException fault) {
        return new InputException(Message.of(place(), ": ", fault.message()));
    }

    String label() {
        return id == null ? place() : "id " + id;
    }
}
