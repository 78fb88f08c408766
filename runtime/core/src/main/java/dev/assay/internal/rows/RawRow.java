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
    /**
     * What a row of predictions was joined to.
     *
     * @param references the rows of the other files that belong to it, of which there is at least one
     * @param answered false if the row only stands in for a prediction that is missing
     */
    public record Join(@Nullable Object id, List<RawRow> references, boolean answered) {}

    private final List<String> names;
    private final @Nullable Object[] values;
    private final @Nullable Join join;

    public RawRow(List<String> names, @Nullable Object... values) {
        this(null, names, values);
    }

    private RawRow(@Nullable Join join, List<String> names, @Nullable Object[] values) {
        this.join = join;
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

    public RawRow joined(Join to) {
        return new RawRow(to, names, values);
    }

    public @Nullable Join join() {
        return join;
    }

    public List<String> names() {
        return names;
    }

    public @Nullable Object value(int column) {
        return values[column];
    }
}
