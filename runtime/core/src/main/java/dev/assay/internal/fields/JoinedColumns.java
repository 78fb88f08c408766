package dev.assay.internal.fields;

import dev.assay.api.Field;
import dev.assay.internal.rows.RawRow;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Takes each field of a joined row from the file that holds it. Each file keeps its own names and kind of cell. */
final class JoinedColumns {
    /** One file's part of a joined row. */
    record Part(ColumnFinder columns, RawRow row) {}

    private final ColumnFinder predictions;
    private final ColumnFinder references;

    JoinedColumns(Map<String, String> chosen, Map<String, String> aliasesUsed) {
        this.predictions = new ColumnFinder(chosen, Side.PREDICTIONS, aliasesUsed);
        this.references = new ColumnFinder(chosen, Side.REFERENCES, aliasesUsed);
    }

    /** Returns the part that holds a field, or else the one that should. */
    Part holder(RawRow row, RawRow.Join join, String field) {
        Part first = new Part(predictions, row);

        Part second = new Part(references, join.references().get(0));
        if (field.equals(ColumnNames.REFERENCES) || field.equals(ColumnNames.PREDICTION)) {
            return Side.REFERENCES.owns(field) ? second : first;
        }
        boolean inFirst = predictions.hasColumn(row, field);
        boolean inSecond = references.hasColumn(second.row(), field);
        return inSecond && (!inFirst || Side.REFERENCES.owns(field)) ? second : first;
    }

    /** Returns what a missing answer gives a field, or null if the row was answered or the field is another. */
    static @Nullable Object blank(RawRow.Join join, String field) {
        if (join.answered()) {
            return null;
        }
        return field.equals(ColumnNames.PREDICTION) ? "" : field.equals(ColumnNames.RANKING) ? List.of() : null;
    }

    /** Returns a field's value as its file has it, or null if the row has none. */
    @Nullable
    Object find(RawRow row, RawRow.Join join, String field) {
        Part part = holder(row, join, field);
        if (field.equals(ColumnNames.REFERENCES) && join.references().size() > 1) {
            return require(row, join, field, Field.Kind.TEXTS);
        }
        Object blank = blank(join, field);
        return blank == null ? part.columns().find(part.row(), field) : blank;
    }

    void requireColumn(RawRow row, RawRow.Join join, String field) {
        // The join has checked its id, which either file may have under another name.
        if (field.equals(ColumnNames.ID) || !join.answered()) {
            return;
        }
        Part part = holder(row, join, field);
        if (!part.columns().hasColumn(part.row(), field)) {
            throw part.columns().missing(part.row(), field, null);
        }
    }

    Object require(RawRow row, RawRow.Join join, String field, Field.Kind kind) {
        Object blank = blank(join, field);
        if (blank != null) {
            return blank;
        }
        references.standBeside(new Part(predictions, row));
        Part part = holder(row, join, field);
        if (join.references().size() == 1
                || !Side.REFERENCES.owns(field)
                || !part.columns().equals(references)) {
            return part.columns().require(part.row(), field, kind);
        }
        List<@Nullable Object> all = new ArrayList<>();
        Map<Object, @Nullable Object> grades = new LinkedHashMap<>();
        for (RawRow reference : join.references()) {
            Object value = references.require(reference, field, kind);
            if (value instanceof Map<?, ?> graded && field.equals(ColumnNames.RELEVANT)) {
                grades.putAll(graded);
            } else {
                all.addAll(value instanceof List<?> items ? items : List.of(value));
            }
        }
        if (grades.isEmpty()) {
            return ColumnFinder.withinLimit(all, field);
        }
        all.forEach(id -> grades.putIfAbsent(String.valueOf(id), 1));
        return grades;
    }
}
