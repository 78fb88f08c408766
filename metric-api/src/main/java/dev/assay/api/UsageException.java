package dev.assay.api;

/** What was asked for cannot work, such as an option's value or a model's name. The command exits with status 2. */
public final class UsageException extends AssayException {
    private static final long serialVersionUID = 1L;

    /** Creates the exception from a message that says what would work. */
    public UsageException(String message) {
        super(message, null);
    }

    /** Creates the exception from a message that names settings. */
    public UsageException(Message message) {
        super(message, null);
    }
}
