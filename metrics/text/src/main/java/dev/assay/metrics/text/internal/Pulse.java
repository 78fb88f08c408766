package dev.assay.metrics.text.internal;

import dev.assay.api.Cancellation;

/** Looks for a cancelled run after every few milliseconds of a kernel's work, so that short rows pay nothing. */
public final class Pulse {
    private static final int STEPS_BETWEEN_LOOKS = 1 << 20;

    private long steps;

    /** Counts turns of an inner loop. */
    public void add(long more) {
        steps += more + 1;
        if (steps >= STEPS_BETWEEN_LOOKS) {
            steps = 0;
            Cancellation.check();
        }
    }
}
