package dev.assay.spi.format;

import dev.assay.api.Utf8Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A row as its file has it: columns by name,  with values that are texts, numbers, booleans, lists, maps or null.
 *
 * <p>Rows with the same columns share one list of names, so that fields are matched to columns only once.
 */
public class RawRow {
    private final List<String> names;
    private final @Nullable Object[] values;

    public RawRow(List<String> names, @Nullable Object... values) {

        this.names = names;
        this.values = values;
    }

    /** Creates a row with the same columns and values as another. */
    protected RawRow(RawRow other) {
        this(other.names, other.values);
    }

    public static RawRow of(Map<?, ?> columns) {
        List<String> names = new ArrayList<>();
        for (Object name : columns.keySet()) {
            names.add(String.valueOf(name));
        }
        return new RawRow(names, columns.values().toArray());
    }

    public final List<String> names() {
        return names;
    }

    public final @Nullable Object value(int column) {
        return decoded(values[column]);
    }

    /** Returns a value as the format gave it, which for a text may be a {@link Utf8Text}. */
    public final @Nullable Object undecoded(int column) {
        return values[column];
    }

    /** Returns a string for a {@link Utf8Text}, and any other value as it is. */
    public static @Nullable Object decoded(@Nullable Object value) {
        return value instanceof Utf8Text text ? text.toString() : value;
    }
}
