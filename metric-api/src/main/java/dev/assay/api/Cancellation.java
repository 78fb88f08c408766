package dev.assay.api;

import org.jspecify.annotations.Nullable;

/**
 * Lets a long row see that its run was cancelled: the client left, the deadline came, or another row failed the run.
 *
 * <pre>{@code
 * for (String word : words) {
 *     Cancellation.check();
 *     best = Math.max(best, slowSearch(word));
 * }
 * }</pre>
 */
public final class Cancellation {
    private static final ThreadLocal<@Nullable Cancellation> CURRENT = new ThreadLocal<>();

    private final Runnable signal;
    private @Nullable RuntimeException reason;

    private Cancellation(Runnable signal) {
        this.signal = signal;
    }

    /**
     * Throws if the run that this thread works for was cancelled. Call it a few times a second during long work or a
     * long wait, on the thread that called the scorer. It costs about as much as reading the clock. Let the exception
     * pass: Assay discards the thread's {@link Batch#scratch scratch space}, so a half-written buffer does no harm.
     */
    public static void check() {
        Cancellation current = CURRENT.get();
        if (current != null) {
            current.look();
        }
    }

    /**
     * Runs {@code work} on this thread, during which each {@link #check} calls {@code signal}. For Assay and for tests.
     *
     * @param signal throws to cancel. The caller gets that exception, even if the work caught or wrapped it.
     */
    public static void watch(Runnable signal, Runnable work) {
        Cancellation outer = CURRENT.get();
        Cancellation inner = new Cancellation(signal);
        CURRENT.set(inner);
        try {
            work.run();
        } catch (RuntimeException e) {
            throw inner.reason == null ? e : inner.reason;
        } finally {
            CURRENT.set(outer);
        }
        if (inner.reason != null) {
            throw inner.reason;
        }
    }

    private void look() {
        if (reason != null) {
            throw reason;
        }
        try {
            signal.run();
        } catch (RuntimeException e) {
            reason = e;
            throw e;
        }
    }
}
