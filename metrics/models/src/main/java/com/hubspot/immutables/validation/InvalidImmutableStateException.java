package com.hubspot.immutables.validation;

/** What Jinjava's builders throw if a value is missing. Its classes do not load without this one. */
public class InvalidImmutableStateException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    /** Creates the exception. */
    public InvalidImmutableStateException(String message) {
        super(message);
    }
}
