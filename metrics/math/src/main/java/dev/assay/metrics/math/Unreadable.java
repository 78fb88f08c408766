package dev.assay.metrics.math;

/** An answer cannot be read, or is past a limit. It is common, so it has no stack trace. */
final class Unreadable extends RuntimeException {
    private static final long serialVersionUID = 1L;

    Unreadable(String reason) {
        super(reason, null, false, false);
    }
}
