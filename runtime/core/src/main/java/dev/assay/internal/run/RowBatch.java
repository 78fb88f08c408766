package dev.assay.internal.run;

import dev.assay.api.Derivation;
import dev.assay.api.Row;
import dev.assay.internal.samples.EngineBatch;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** A batch as metrics see it. */
public final class RowBatch implements EngineBatch {
    private final List<? extends Row> rows;
    private final Map<Class<?>, Object> scratch;
    private final Map<Derivation<?>, Object> derived = new HashMap<>();

    /** The scratch space belongs to one thread, and lasts from batch to batch. */
    public RowBatch(List<? extends Row> rows, Map<Class<?>, Object> scratch) {
        this.rows = rows;
        this.scratch = scratch;
    }

    @Override
    public RowBatch over(List<? extends Row> others) {
        return new RowBatch(others, scratch);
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
        // Not computeIfAbsent: one derivation may ask for another.
        T form = (T) derived.get(derivation);
        if (form == null) {
            form = derivation.from(this);
            derived.put(derivation, form);
        }
        return form;
    }

    @Override
    public <T> T scratch(Class<T> type, Supplier<T> create) {
        T instance = type.cast(scratch.get(type));
        if (instance == null) {
            instance = create.get();
            scratch.put(type, instance);
        }
        return instance;
    }
}
