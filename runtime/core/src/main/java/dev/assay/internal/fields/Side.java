package dev.assay.internal.fields;

import dev.assay.internal.rows.RawRow;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What a file holds: whole rows, or one side of a join. */
public enum Side {
    BOTH(ColumnNames.PREDICTION),
    PREDICTIONS(ColumnNames.PREDICTION, ColumnNames.RANKING, "scores", "logprobs", "probs"),
    REFERENCES(ColumnNames.REFERENCES, ColumnNames.RELEVANT);

    @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
    private final List<String> fields;

    Side(String... fields) {
        this.fields = List.of(fields);
    }

    /** Returns the field of a file that is only text. */
    public String textField() {
        return fields.get(0);
    }

    /** Returns whether a row has a column for one of this side's fields. */
    public boolean isIn(RawRow row, Map<String, String> chosen) {
        ColumnFinder columns = new ColumnFinder(ChosenColumns.normalise(chosen), this, new HashMap<>());
        return fields.stream().anyMatch(field -> columns.hasColumn(row, field));
    }

    /** Returns whether the user named a column for one of this side's fields. */
    public boolean isChosenIn(Map<String, String> chosen) {
        return !Collections.disjoint(fields, ChosenColumns.normalise(chosen).keySet());
    }

    /** Returns whether a field is always taken from the other file. */
    boolean lacks(String field) {
        return this != BOTH && field.equals((this == PREDICTIONS ? REFERENCES : PREDICTIONS).textField());
    }

    boolean owns(String field) {
        return fields.contains(field);
    }
}
