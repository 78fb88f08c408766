package dev.assay.internal.rows;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A row as its file has it: columns by name, with values as {@code Json} reads them.
 *
 * <p>Rows with the same columns share one list of names, so that fields are matched to columns only once.
 */
public final class RawRow {
    private final List<String> names;
    private final @Nullable Object[] values;

    public RawRow(List<String> names, @Nullable Object... values) {
        this.names = names;
        this.values = values;
    }

    public static RawRow of(Map<?, ?> columns) {
        List<String> names = new ArrayList<>();
        for (Object name : columns.keySet()) {
            names.add(String.valueOf(name));
        }
        return new RawRow(names, columns.values().toArray());
    }

    public List<String> names() {
        return names;
    }

    public @Nullable Object value(int column) {
        return values[column];
    }
}
