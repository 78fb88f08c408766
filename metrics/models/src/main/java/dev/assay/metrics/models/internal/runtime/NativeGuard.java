package dev.assay.metrics.models.internal.runtime;

import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.Supplier;

/** Keeps native memory from being freed while in use, or used once freed. Either would crash the JVM. */
public final class NativeGuard {
    private final ReadWriteLock lock = new ReentrantReadWriteLock();
    private boolean freed;

    /** Runs a call that uses the memory. Many may run at once. */
    public <T> T use(Supplier<T> call) {
        lock.readLock().lock();
        try {
            if (freed) {
                throw new IllegalStateException("the model is closed");
            }
            return call.get();
        } finally {
            lock.readLock().unlock();
        }
    }

    /** Changes the memory, after the calls in progress. */
    public void replace(Runnable replace) {
        lock.writeLock().lock();
        try {
            replace.run();
        } finally {
            lock.writeLock().unlock();
        }
    }

    /** Frees the memory, once, after the calls in progress. */
    public void free(Runnable free) {
        replace(() -> {
            if (!freed) {
                freed = true;
                free.run();
            }
        });
    }
}
