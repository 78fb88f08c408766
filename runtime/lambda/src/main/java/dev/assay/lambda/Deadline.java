package dev.assay.lambda;

import dev.assay.api.AssayException;
import java.time.Duration;

/** Stops work while there is still time to say why. */
final class Deadline {
    private static final Duration LONGEST_RESERVE = Duration.ofSeconds(60);

    private final Duration allowed;
    private final long stopAt;

    Deadline(Duration allowed) {
        this.allowed = allowed;
        long reserve = Math.min(LONGEST_RESERVE.toNanos(), allowed.toNanos() / 4);
        this.stopAt = System.nanoTime() + allowed.toNanos() - reserve;
    }

    void check() {
        if (System.nanoTime() - stopAt >= 0) {
            throw new Reached(allowed);
        }
    }

    static final class Reached extends AssayException {
        private static final long serialVersionUID = 1L;

        private Reached(Duration allowed) {
            super(
                    "scoring would not have finished in the " + Math.round(allowed.toMillis() / 1000.0)
                            + " s that the function may run. Upload the rows with their references in them, as a folder,"
                            + " Parquet or uncompressed JSON Lines, which are split among many functions if there is no"
                            + " baseline, and lower the stack's FanOutBytes or ModelFanOutBytes;"
                            + " or give the function more memory, which gives it more cores.",
                    null);
        }
    }
}
