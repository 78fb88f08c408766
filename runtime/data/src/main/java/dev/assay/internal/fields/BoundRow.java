package dev.assay.internal.fields;

import dev.assay.api.BadRowException;
import dev.assay.api.Field;
import dev.assay.api.Row;
import dev.assay.internal.rows.RawRow;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A raw row as metrics see it. It belongs to the thread of its {@link ColumnFinder}. */
public final class BoundRow implements Row {
    private final RawRow raw;
    private final ColumnFinder columns;
    private final long number;
    private @Nullable String prediction;
    private @Nullable List<String> references;

    public BoundRow(RawRow raw, ColumnFinder columns, long number) {
        this.raw = raw;
        this.columns = columns;
        this.number = number;
    }

    /** Returns the row's place in the whole input, counting from 1. */
    public long number() {
        return number;
    }

    public RawRow raw() {
        return raw;
    }

    /** Returns the id as the row has it, or null if there is none. */
    public @Nullable Object id() {
        return columns.id(raw);
    }

    /** Returns the text of the field that rows are grouped by. */
    public String group(String field) {
        Object value = columns.require(raw, field, Field.Kind.TEXT);
        if (value instanceof List || value instanceof Map) {
            throw new BadRowException("\"" + field + "\" holds a list or an object. Group by a text or a number.");
        }
        return value.toString();
    }

    /** Returns whether a metric has read the prediction, and it was blank. */
    public boolean usedBlankPrediction() {
        return prediction != null && prediction.isEmpty();
    }

    /** Returns whether a metric has read the references of both rows, and they differ. */
    public boolean usedOtherReferencesThan(BoundRow other) {
        return references != null && other.references != null && !references.equals(other.references);
    }

    /** Returns whether a metric has read the references, and all were blank. */
    public boolean usedBlankReferences() {
        return references != null && references.get(0).isEmpty();
    }

    @Override
    public boolean has(Field<?> field) {
        return columns.has(raw, field);
    }

    @Override
    @SuppressWarnings("unchecked") // Field's factories tie each kind to its type.
    public <T> T get(Field<T> field) {
        if (field.kind() == Field.Kind.TEXT && field.name().equals(Field.PREDICTION.name())) {
            return (T) prediction();
        }
        if (field.kind() == Field.Kind.TEXTS && field.name().equals(Field.REFERENCES.name())) {
            return (T) references();
        }
        return (T) Values.convert(require(field), field);
    }

    @Override
    public String prediction() {
        if (prediction == null) {
            prediction = Values.prediction(require(Field.PREDICTION));
        }
        return prediction;
    }

    @Override
    public List<String> references() {
        if (references == null) {
            references = Values.references(require(Field.REFERENCES));
        }
        return references;
    }

    private Object require(Field<?> field) {
        return columns.require(raw, field.name(), field.kind());
    }
}
