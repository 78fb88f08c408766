package dev.assay.internal.match;

import dev.assay.internal.fields.ColumnFinder;
import dev.assay.internal.fields.ColumnNames;
import dev.assay.spi.format.RawRow;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Reads the witnesses' values from one source's rows. */
final class WitnessColumns {
    /** Each value is held against every value of the other row, so their number must be small. */
    private static final int MOST_COLUMNS = 32;

    /** A witness's value in one row. */
    record Clue(Witness witness, String value) {}

    private final ColumnFinder columns;
    private final Map<String, Witness> byName = new LinkedHashMap<>();
    private List<String> names = List.of();
    private final Map<Integer, Witness> byColumn = new LinkedHashMap<>();
    private boolean hasOwnReferences;

    WitnessColumns(ColumnFinder columns) {
        this.columns = columns;
    }

    Collection<Witness> all() {
        return byName.values();
    }

    List<Clue> clues(RawRow row) {
        if (!row.names().equals(names)) {
            choose(row);
        }
        List<Clue> clues = new ArrayList<>(byColumn.size());
        byColumn.forEach((column, witness) -> {
            String value = Witness.text(row.value(column), witness.kind);
            if (value != null) {
                clues.add(new Clue(witness, value));
            }
        });
        return clues;
    }

    /** Returns whether the last row had a column of references that is not also its prediction. */
    boolean hasOwnReferences() {
        return hasOwnReferences;
    }

    private void choose(RawRow row) {
        names = row.names();
        byColumn.clear();
        Set<Integer> predictions = columns.columnsOf(row, ColumnNames.PREDICTION);
        Set<Integer> references = columns.columnsOf(row, ColumnNames.REFERENCES);
        hasOwnReferences = !references.isEmpty() && Collections.disjoint(predictions, references);
        for (int column = 0; column < names.size(); column++) {
            String name = names.get(column);
            Witness.Kind kind = Witness.kindOf(name);
            boolean scored = predictions.contains(column) || references.contains(column);
            if (kind != null && !scored && (byName.size() < MOST_COLUMNS || byName.containsKey(name))) {
                byColumn.put(column, byName.computeIfAbsent(name, unused -> new Witness(name, kind)));
            }
        }
    }
}
