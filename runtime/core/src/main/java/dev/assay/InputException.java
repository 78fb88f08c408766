package dev.assay;

import dev.assay.api.AssayException;
import dev.assay.api.Message;
import java.util.OptionalLong;

/** A file, a request or a row cannot be scored. The message names the place and the remedy. */
public final class InputException extends AssayException {
    private static final long serialVersionUID = 1L;

    private final long row;

    /** Creates the exception for a fault of the input as a whole. */
    public InputException(String message) {
        this(message, 0);
    }

    /** Creates the exception for a fault in a row, which counts from 1. */
    public InputException(String message, long row) {
        this(Message.of(message), row);
    }

    /** Creates the exception for a fault of the input as a whole, from a message that names settings. */
    public InputException(Message message) {
        this(message, 0);
    }

    /** Creates the exception from a message that names settings. The row is 0 if no one row is at fault. */
    public InputException(Message message, long row) {
        super(message, null);
        this.row = row;
    }

    /** Returns the row at fault, counting from 1, if one row is. */
    public OptionalLong row() {
        return row == 0 ? OptionalLong.empty() : OptionalLong.of(row);
    }
}
