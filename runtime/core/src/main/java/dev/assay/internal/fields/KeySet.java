package dev.assay.internal.fields;

import dev.assay.spi.format.Header;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The names of a row's columns, indexed without their letter case, spaces and punctuation. */
final class KeySet {
    final List<String> names;

    /** Whether the values are a table's cells. */
    final boolean cells;

    private final Map<String, List<Integer>> columnsByKey = new HashMap<>();
    private final Map<String, List<Integer>> columnsByStem = new HashMap<>();

    KeySet(List<String> names) {
        this.names = names;
        this.cells = names instanceof Header;
        for (int column = 0; column < names.size(); column++) {
            add(columnsByKey, Header.key(names.get(column)), column);
            String stem = ColumnNames.referenceStem(names.get(column));
            if (stem != null) {
                add(columnsByStem, stem, column);
            }
        }
    }

    boolean describes(List<String> other) {
        return cells == (other instanceof Header) && names.equals(other);
    }

    /** Returns the columns that a name may mean. */
    List<Integer> like(String name) {
        return columnsByKey.getOrDefault(Header.key(name), List.of());
    }

    /** Returns the columns that have just this name. Only a table can have several. */
    List<Integer> named(String name) {
        List<Integer> columns = new ArrayList<>();
        for (int column : like(name)) {
            if (names.get(column).equals(name)) {
                columns.add(column);
            }
        }
        return columns;
    }

    /** Returns the columns such as {@code reference_1} whose names are a stem and a number or a letter. */
    List<Integer> numbered(String stem) {
        return columnsByStem.getOrDefault(stem, List.of());
    }

    private static void add(Map<String, List<Integer>> index, String key, int column) {
        List<Integer> columns = index.get(key);
        if (columns == null) {
            columns = new ArrayList<>(1);
            index.put(key, columns);
        }
        columns.add(column);
    }
}
