package dev.assay.server;

import java.time.Duration;
import java.util.concurrent.Callable;

/** Waits for another process. The limit only keeps a broken test from hanging. */
final class Await {
    static final Duration LIMIT = Duration.ofMinutes(2);

    private Await() {}

    static void until(String what, Callable<Boolean> condition) throws Exception {
        long deadline = System.nanoTime() + LIMIT.toNanos();
        while (!condition.call()) {
            if (System.nanoTime() > deadline) {
                throw new AssertionError("gave up waiting until " + what);
            }
            Thread.sleep(50);
        }
    }
}
