package dev.assay.cli;

import java.io.IOException;
import java.util.Locale;

/** The program that was reading the output has had enough, as {@code head} does. */
final class ClosedPipe extends RuntimeException {
    /** What a shell reports for a program that SIGPIPE ended. */
    static final int STATUS = 141;

    private static final long serialVersionUID = 1L;

    /** Java gives the cause only as the system's text. */
    static void throwIfCause(IOException failure) {
        if (String.valueOf(failure.getMessage()).toLowerCase(Locale.ROOT).contains("pipe")) {
            throw new ClosedPipe();
        }
    }
}
