package dev.assay.metrics.models.internal.runtime;

import dev.assay.api.EnvironmentException;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Loaded models by key, each freed when its last user lets go. Loading or freeing one never holds up another.
 *
 * @param <T> the type of model
 */
public final class Shared<T> {
    private final Map<String, Entry> entries = new HashMap<>();
    private final Consumer<T> free;

    /** Creates an empty registry that frees a model in this way. */
    public Shared(Consumer<T> free) {
        this.free = free;
    }

    /** Returns a hold on the model with this key, loading it if no one else has it or is loading it. */
    public Lease<T> acquire(String key, Supplier<T> load) {
        Entry entry = join(key);
        try {
            return new Lease<>(entry.load(load), () -> leave(key, entry));
        } catch (RuntimeException | Error e) {
            leave(key, entry);
            throw e;
        }
    }

    private synchronized Entry join(String key) {
        Entry entry = entries.computeIfAbsent(key, unused -> new Entry());
        entry.users++;
        return entry;
    }

    private void leave(String key, Entry entry) {
        synchronized (this) {
            if (--entry.users > 0) {
                return;
            }
            entries.remove(key);
        }
        T model = entry.model;
        if (model != null) {
            free.accept(model);
        }
    }

    private final class Entry {
        final Lock loading = new ReentrantLock();
        int users;
        volatile @Nullable T model;

        /** If one thread's load fails, perhaps because its own run was cancelled, the next in line tries for itself. */
        T load(Supplier<T> load) {
            try {
                loading.lockInterruptibly();
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new EnvironmentException("the run was interrupted while a model was loading.", e);
            }
            try {
                T loaded = model;
                if (loaded == null) {
                    loaded = load.get();
                    model = loaded;
                }
                return loaded;
            } finally {
                loading.unlock();
            }
        }
    }

    /**
     * One user's hold on a model. Closing it twice is harmless.
     *
     * @param <T> the type of model
     */
    public static final class Lease<T> implements AutoCloseable {
        private final T model;
        private final Runnable release;
        private final AtomicBoolean closed = new AtomicBoolean();

        private Lease(T model, Runnable release) {
            this.model = model;
            this.release = release;
        }

        /** Returns the model. */
        public T get() {
            return model;
        }

        @Override
        public void close() {
            if (!closed.getAndSet(true)) {
                release.run();
            }
        }
    }
}
