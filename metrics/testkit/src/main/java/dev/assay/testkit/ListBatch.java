package dev.assay.testkit;

import dev.assay.api.Batch;
import dev.assay.api.Derivation;
import dev.assay.api.Row;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** Some rows, with one thread's scratch space. */
final class ListBatch implements Batch {
    private final List<Row> rows;
    private final Map<Class<?>, Object> scratch;
    private final Map<Derivation<?>, Object> derived = new HashMap<>();

    ListBatch(List<Row> rows, Map<Class<?>, Object> scratch) {
        this.rows = rows;
        this.scratch = scratch;
    }

    @Override
    public int size() {
        return rows.size();
    }

    @Override
    public Row row(int index) {
        return rows.get(index);
    }

    @Override
    @SuppressWarnings("unchecked") // Equal derivations give the same type.
    public <T> T derive(Derivation<T> derivation) {
        return (T) remember(derived, derivation, () -> derivation.from(this));
    }

    @Override
    public <T> T scratch(Class<T> type, Supplier<T> create) {
        return type.cast(remember(scratch, type, create));
    }

    /** Unlike computeIfAbsent, this lets one value ask for another. */
    private static <K> Object remember(Map<K, Object> known, K key, Supplier<?> create) {
        Object value = known.get(key);
        if (value == null) {
            value = create.get();
            known.put(key, value);
        }
        return value;
    }
}
