package dev.assay.lambda;

import dev.assay.api.AssayException;
import dev.assay.api.EnvironmentException;
import dev.assay.wire.Wire;
import java.io.IOException;
import java.util.Map;

/** Tells a failure that would only happen again, which becomes the answer, from one that a retry may get past. */
final class Errors {
    private Errors() {}

    /**
     * Returns the {@code error} member that stands for a lasting failure.
     *
     * @throws AssayException the failure itself, if it may pass
     */
    static Map<String, Object> describe(AssayException failure) {
        if (mayPass(failure)) {
            throw failure;
        }
        Map<String, Object> error = Wire.error(failure);
        if (failure instanceof Deadline.Reached) {
            error.put("code", "deadline");
        } else if (failure instanceof Replaced) {
            error.put("code", Replaced.CODE);
        }
        return error;
    }

    /** The disk and the network may recover. A fault in a metric's own code will not. */
    static boolean mayPass(Throwable failure) {
        Throwable cause = failure.getCause();
        return failure instanceof EnvironmentException && (cause == null || cause instanceof IOException);
    }
}
