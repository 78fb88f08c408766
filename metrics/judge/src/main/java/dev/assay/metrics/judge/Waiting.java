package dev.assay.metrics.judge;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.assay.api.Cancellation;
import dev.assay.api.EnvironmentException;
import java.time.Duration;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeoutException;

/** Waits that end when the run is cancelled. */
final class Waiting {
    private static final long BETWEEN_CHECKS = Duration.ofMillis(250).toNanos();

    private Waiting() {}

    static void pause(Duration length) {
        long end = System.nanoTime() + length.toNanos();
        try {
            for (long left = length.toNanos(); left > 0; left = end - System.nanoTime()) {
                NANOSECONDS.sleep(Math.min(left, BETWEEN_CHECKS));
                Cancellation.check();
            }
        } catch (InterruptedException e) {
            throw interrupted(e);
        }
    }

    /** Waits for a result. On a timeout or a cancelled run, it cancels the work and throws. */
    static <T> T result(Future<T> work, Duration limit) throws ExecutionException, TimeoutException {
        long start = System.nanoTime();
        try {
            while (true) {
                try {
                    return work.get(BETWEEN_CHECKS, NANOSECONDS);
                } catch (TimeoutException notYet) {
                    Cancellation.check();
                    if (System.nanoTime() - start >= limit.toNanos()) {
                        throw notYet;
                    }
                }
            }
        } catch (InterruptedException e) {
            throw interrupted(e);
        } finally {
            work.cancel(true);
        }
    }

    private static EnvironmentException interrupted(InterruptedException cause) {
        Thread.currentThread().interrupt();
        return new EnvironmentException("the run was interrupted.", cause);
    }
}
