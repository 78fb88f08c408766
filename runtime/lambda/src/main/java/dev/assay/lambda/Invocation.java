package dev.assay.lambda;

import java.io.PrintStream;
import java.time.Duration;

/** One call of the function. */
record Invocation(String id, String functionArn, Deadline deadline, Log log) {
    Invocation(String id, String functionArn, Duration allowed, PrintStream out) {
        this(id, functionArn, new Deadline(allowed), new Log(id, out));
    }
}
