package dev.assay.api;

/** The network, the disk or a plugin failed, through no fault of the input. The command exits with status 3. */
public final class EnvironmentException extends AssayException {
    private static final long serialVersionUID = 1L;

    /** Creates the exception from a message that says what failed, and the remedy. */
    public EnvironmentException(String message) {
        super(message, null);
    }

    /** Creates the exception with its cause. */
    public EnvironmentException(String message, Throwable cause) {
        super(message, cause);
    }

    /** Creates the exception from a message that names settings. */
    public EnvironmentException(Message message) {
        super(message, null);
    }

    /** Creates the exception from a message that names settings, with its cause. */
    public EnvironmentException(Message message, Throwable cause) {
        super(message, cause);
    }
}
