package dev.assay.metrics.models.internal.runtime;

import dev.assay.api.Cancellation;
import dev.assay.api.EnvironmentException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;

/**
 * The threads that run models. Each runs a whole forward pass by itself, which wastes less than splitting every matrix
 * product. Callers wait while their passes run, so one batch can fill all cores, and many batches fill no more.
 */
public final class Workers {
    private static final long LOOK_MILLIS = 50;
    private static final Map<Integer, Workers> BY_SIZE = new ConcurrentHashMap<>();

    private final ExecutorService pool;

    private Workers(int threads) {
        ThreadPoolExecutor executor =
                new ThreadPoolExecutor(threads, threads, 10, TimeUnit.SECONDS, new LinkedBlockingQueue<>(), task -> {
                    Thread thread = new Thread(task, "assay-model");
                    thread.setDaemon(true);
                    return thread;
                });
        executor.allowCoreThreadTimeOut(true);
        pool = executor;
    }

    /** Returns the workers that all models share in runs with this many threads. */
    public static Workers of(int threads) {
        return BY_SIZE.computeIfAbsent(threads, Workers::new);
    }

    /** Applies a function to all inputs side by side, and returns the results in order. */
    public <T, R> List<R> map(List<T> inputs, Function<T, R> function) {
        Cancellation.check();
        List<Future<R>> futures = inputs.stream()
                .map(input -> pool.submit(() -> function.apply(input)))
                .toList();
        try {
            return futures.stream().map(Workers::await).toList();
        } finally {
            futures.forEach(future -> future.cancel(false));
        }
    }

    /** Waits for a result, and throws what its task threw. A cancelled run stops waiting, and leaves the task to end. */
    public static <T> T await(Future<T> future) {
        try {
            while (true) {
                try {
                    return future.get(LOOK_MILLIS, TimeUnit.MILLISECONDS);
                } catch (TimeoutException e) {
                    Cancellation.check();
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new EnvironmentException("the run was interrupted while a model was at work.", e);
        } catch (ExecutionException e) {
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw e.getCause() instanceof RuntimeException failure ? failure : new IllegalStateException(e);
        }
    }
}
