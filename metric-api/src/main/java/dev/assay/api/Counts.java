package dev.assay.api;

import java.util.Collections;
import java.util.HashMap;
import java.util.Map;

/** Sparse counts that add up. They are not safe for several threads to change. */
public final class Counts {
    private final Map<String, Long> counts = new HashMap<>();

    /** Creates empty counts. */
    public Counts() {}

    /** Adds to a key's count. */
    public void add(String key, long amount) {
        counts.merge(key, amount, Long::sum);
    }

    /** Returns a key's count, which is 0 if nothing was added. */
    public long get(String key) {
        return counts.getOrDefault(key, 0L);
    }

    /** Returns a read-only view of all counts. */
    public Map<String, Long> asMap() {
        return Collections.unmodifiableMap(counts);
    }
}
