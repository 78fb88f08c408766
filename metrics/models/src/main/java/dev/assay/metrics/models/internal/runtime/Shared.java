package dev.assay.metrics.models.internal.runtime;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * Loaded models by key, each freed when its last user lets go.
 *
 * @param <T> the type of model
 */
public final class Shared<T> {
    private final Map<String, Entry<T>> entries = new HashMap<>();
    private final Consumer<T> free;

    /** Creates an empty registry that frees a model in this way. */
    public Shared(Consumer<T> free) {
        this.free = free;
    }

    /** Returns a hold on the model with this key, loading it if no one else has one. */
    public synchronized Lease<T> acquire(String key, Supplier<T> load) {
        Entry<T> entry = entries.computeIfAbsent(key, unused -> new Entry<>(load.get()));
        Lease<T> lease = new Lease<>(this, key, entry.model);
        entry.leases.add(lease);
        return lease;
    }

    private synchronized void release(Lease<T> lease) {
        Entry<T> entry = entries.get(lease.key);
        if (entry != null && entry.leases.remove(lease) && entry.leases.isEmpty()) {
            entries.remove(lease.key);
            free.accept(entry.model);
        }
    }

    private static final class Entry<T> {
        final T model;
        final Set<Lease<T>> leases = new HashSet<>();

        Entry(T model) {
            this.model = model;
        }
    }

    /**
     * One user's hold on a model. Closing it twice is harmless.
     *
     * @param <T> the type of model
     */
    public static final class Lease<T> implements AutoCloseable {
        private final Shared<T> owner;
        private final String key;
        private final T model;

        private Lease(Shared<T> owner, String key, T model) {
            this.owner = owner;
            this.key = key;
            this.model = model;
        }

        /** Returns the model. */
        public T get() {
            return model;
        }

        @Override
        public void close() {
            owner.release(this);
        }
    }
}
