package dev.assay.internal.match;

import dev.assay.internal.fields.ColumnFinder;
import dev.assay.internal.fields.ColumnNames;
import dev.assay.spi.format.Header;
import dev.assay.spi.format.RawRow;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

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
    private boolean hasOnlyLabel;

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
            if (row.value(column) instanceof Map<?, ?> members && witness.kind != Witness.Kind.QUESTION) {
                members.forEach((name, value) -> add(memberOf(witness, String.valueOf(name)), value, clues));
            } else {
                add(witness, row.value(column), clues);
            }
        });
        return clues;
    }

    /** Returns whether the last row had a column of references that is not also its prediction. */
    boolean hasOwnReferences() {
        return hasOwnReferences;
    }

    /** Returns whether its references were a column named "label", which may instead be a mark on the answer. */
    boolean hasOnlyLabel() {
        return hasOnlyLabel;
    }

    private static void add(@Nullable Witness witness, @Nullable Object value, List<Clue> clues) {
        String text = witness == null ? null : Witness.text(value, witness.kind);
        if (witness != null && text != null) {
            clues.add(new Clue(witness, text));
        }
    }

    /** An id is often kept in an object, as in {@code metadata.id}. */
    private @Nullable Witness memberOf(Witness column, String member) {
        String path = column.name + "." + member;
        return byName.containsKey(path) ? byName.get(path) : admit(path, member);
    }

    private @Nullable Witness admit(String path, String name) {
        Witness.Kind kind = byName.size() < MOST_COLUMNS || byName.containsKey(path) ? Witness.kindOf(name) : null;
        return kind == null ? null : byName.computeIfAbsent(path, unused -> new Witness(path, kind));
    }

    private void choose(RawRow row) {
        names = row.names();
        byColumn.clear();
        Set<Integer> predictions = columns.columnsOf(row, ColumnNames.PREDICTION);
        Set<Integer> references = columns.columnsOf(row, ColumnNames.REFERENCES);
        hasOwnReferences = !references.isEmpty() && Collections.disjoint(predictions, references);
        hasOnlyLabel = references.stream()
                .anyMatch(column -> Header.key(names.get(column)).equals("label"));
        for (int column = 0; column < names.size(); column++) {
            String name = names.get(column);
            boolean scored = (predictions.contains(column) && !name.equals("messages")) || references.contains(column);
            Witness witness = scored ? null : admit(name, name);
            if (witness != null) {
                byColumn.put(column, witness);
            }
        }
    }
}
