package dev.assay.api;

/** A row cannot be scored as it is. The engine adds the file and line, and fails the run or skips the row. */
public final class BadRowException extends AssayException {
    private static final long serialVersionUID = 1L;

    /** Creates the exception from a message that names the field, what is wrong with it, and the remedy. */
    public BadRowException(String message) {
        super(message, null);
    }

    /** Creates the exception from a message that names settings. */
    public BadRowException(Message message) {
        super(message, null);
    }
}
