package dev.assay.internal.match;

import dev.assay.internal.fields.Ids;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;

/**
 * A map by hash that stays small. When it is full, it keeps only the hashes with one more trailing zero bit. So a key is
 * either kept every time that it comes or never, and whatever is true of the kept keys is true of a fair sample of all.
 */
final class HashSample<V> {
    private static final int MOST_KEYS = 8192;

    private final Map<Long, V> kept = new HashMap<>();
    private long zeroBits;

    static long hash(String text) {
        return Ids.hash(text, text.length());
    }

    boolean admits(long hash) {
        return (hash & zeroBits) == 0;
    }

    /** Returns the value of a hash that is admitted. */
    V computeIfAbsent(long hash, Supplier<V> create) {
        V value = kept.computeIfAbsent(hash, unused -> create.get());
        if (kept.size() > MOST_KEYS) {
            zeroBits = zeroBits << 1 | 1;
            kept.keySet().removeIf(key -> !admits(key));
        }
        return value;
    }

    Collection<V> values() {
        return kept.values();
    }
}
