package dev.assay.testkit;

import dev.assay.api.BadRowException;
import dev.assay.api.Cancellation;
import java.lang.management.ManagementFactory;
import java.util.HashMap;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Cancels the run while a long row is measured. It counts processor time, so that a busy machine fails no metric. */
final class LongRow {
    private static final long CANCEL_AFTER = TimeUnit.MILLISECONDS.toNanos(50);
    private static final long MOST_WORK = CANCEL_AFTER + TimeUnit.SECONDS.toNanos(1);

    private LongRow() {}

    /** Row 0 of the subject is short, and warms the metric up. Row 1 is the long one. */
    static void requireStop(Subject subject) {
        subject.measure(List.of(0), new HashMap<>());
        FutureTask<?> task = new FutureTask<>(() -> measureUntilCancelled(subject), null);
        Thread thread = new Thread(task, "long-row");
        thread.setDaemon(true);
        thread.start();
        while (!hasEnded(task)) {
            if (ManagementFactory.getThreadMXBean().getThreadCpuTime(thread.getId()) > MOST_WORK) {
                throw new AssertionError(
                        "the row ran on for more than a second. Call Cancellation.check() in the metric's outer loop.");
            }
        }
    }

    private static void measureUntilCancelled(Subject subject) {
        long start = System.nanoTime();
        Runnable signal = () -> {
            if (System.nanoTime() - start > CANCEL_AFTER) {
                throw new CancellationException("the test cancelled the run");
            }
        };
        try {
            Cancellation.watch(signal, () -> subject.measure(List.of(1), new HashMap<>()));
        } catch (CancellationException | BadRowException e) {
            // The metric stopped, or refused a row this long.
        }
    }

    private static boolean hasEnded(FutureTask<?> task) {
        try {
            task.get(20, TimeUnit.MILLISECONDS);
            return true;
        } catch (TimeoutException e) {
            return false;
        } catch (ExecutionException e) {
            throw new AssertionError("it threw " + e.getCause(), e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new AssertionError("the test was interrupted", e);
        }
    }
}
