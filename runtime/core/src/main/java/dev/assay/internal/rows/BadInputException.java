package dev.assay.internal.rows;

import dev.assay.api.AssayException;
import dev.assay.api.Message;

/** A file, a request or a row cannot be scored. The public API hands it on as {@code InputException}. */
public final class BadInputException extends AssayException {
    private static final long serialVersionUID = 1L;

    private final long row;

    public BadInputException(String message) {
        this(message, 0);
    }

    public BadInputException(String message, long row) {
        this(Message.of(message), row);
    }

    public BadInputException(Message message) {
        this(message, 0);
    }

    public BadInputException(Message message, long row) {
        super(message, null);
        this.row = row;
    }

    /** Returns the row at fault, counting from 1, or 0 if the fault is of the input as a whole. */
    public long row() {
        return row;
    }
}
