package dev.assay.api;

import org.jspecify.annotations.Nullable;

/** A failure whose message is fit to show to a user as it is. */
public abstract class AssayException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    /** Creates the exception. */
    protected AssayException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
