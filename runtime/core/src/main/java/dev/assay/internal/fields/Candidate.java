package dev.assay.internal.fields;

import dev.assay.spi.format.RawRow;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Somewhere that a field may be.
 *
 * @param paths one path, or the columns of a list, each of which is one item
 * @param alias whether Assay chose it under a name that is not the field's own, and so must say so
 * @param intoText whether a path may enter a list or an object that is written in a text
 */
record Candidate(List<ColumnPath> paths, boolean list, boolean alias, boolean intoText) {
    ColumnPath first() {
        return paths.get(0);
    }

    /** Whether it is there for every row of the key set, and not only for those where its path leads somewhere. */
    boolean isColumn() {
        return list || first().steps().isEmpty();
    }

    /** Returns the text that would name it after {@code --column FIELD=}. */
    String label() {
        if (!list) {
            return first().label();
        }
        List<String> labels = new ArrayList<>();
        for (ColumnPath path : paths) {
            labels.add(path.label());
        }
        return "[" + String.join(",", labels) + "]";
    }

    /** Returns the value, but leaves a whole column's text as the format gave it. */
    @Nullable
    Object undecoded(RawRow row) {
        ColumnPath path = first();
        return list || !path.steps().isEmpty() ? value(row) : row.undecoded(path.column());
    }

    @Nullable
    Object value(RawRow row) {
        if (!list) {
            return first().value(row, intoText);
        }
        List<@Nullable Object> items = new ArrayList<>(paths.size());
        boolean found = false;
        for (ColumnPath path : paths) {
            Object item = path.value(row, intoText);
            found |= item != null;
            items.add(item);
        }
        return found ? items : null;
    }
}
