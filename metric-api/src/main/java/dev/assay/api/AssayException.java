package dev.assay.api;

import org.jspecify.annotations.Nullable;

/** A failure whose message is fit to show to a user as it is. */
public abstract class AssayException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final Message message;

    /** Creates the exception. */
    protected AssayException(String message, @Nullable Throwable cause) {
        this(Message.of(message), cause);
    }

    /** Creates the exception from a message that may name settings. */
    protected AssayException(Message message, @Nullable Throwable cause) {
        super(message.toString(), cause);
        this.message = message;
    }

    /** Returns the message with its settings as data. Quote this in another message, rather than its text. */
    public Message message() {
        return message;
    }
}
