package dev.assay.internal.fields;

import java.util.List;

/** What a file holds: whole rows, or only the predictions or the references. */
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
    String textField() {
        return fields.get(0);
    }

    List<String> fields() {
        return fields;
    }

    /** Returns whether a field is always taken from the other file. */
    boolean lacks(String field) {
        return this != BOTH && field.equals((this == PREDICTIONS ? REFERENCES : PREDICTIONS).textField());
    }

    boolean owns(String field) {
        return fields.contains(field);
    }
}
