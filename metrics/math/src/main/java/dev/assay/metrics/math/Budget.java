package dev.assay.metrics.math;

/** The work that one row may take. It counts steps and not time, so a row's score is the same on any machine. */
final class Budget {
    /** A step is about the work of one operation on small numbers. */
    static final int STEPS = 40_000;

    private long left = STEPS;

    long left() {
        return left;
    }

    /** Call it before the work is done. */
    void spend(long steps) {
        left -= steps;
        if (left < 0) {
            throw new Unreadable("it takes more work than the limit for a row");
        }
    }
}
