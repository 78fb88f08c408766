package dev.assay.internal.fields;

import dev.assay.api.BadRowException;
import dev.assay.api.Field;
import dev.assay.spi.format.Header;
import dev.assay.spi.format.RawRow;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Takes each field of a {@link MatchedRow} from the file that holds it. Each file keeps its own names and kind of cell. */
final class JoinedColumns implements Fields {
    /** One file's part of a row. */
    private record Part(ColumnFinder columns, RawRow row) {}

    private final Map<String, String> chosen;
    private final ColumnFinder predictions;
    private final ColumnFinder references;

    JoinedColumns(Map<String, String> chosen, Map<String, String> aliasesUsed) {
        this.chosen = chosen;
        this.predictions = new ColumnFinder(chosen, Side.PREDICTIONS, aliasesUsed);
        this.references = new ColumnFinder(chosen, Side.REFERENCES, aliasesUsed);
    }

    @Override
    public @Nullable Object find(RawRow row, String field) {
        if (blank(row, field) != null
                || (field.equals(ColumnNames.REFERENCES) && others(row).size() > 1)) {
            return RawRow.decoded(require(row, field, Field.Kind.TEXTS));
        }
        Part part = holder(row, field);
        return part.columns().find(part.row(), field);
    }

    @Override
    public Object require(RawRow row, String field, Field.Kind kind) {
        Object blank = blank(row, field);
        if (blank != null) {
            return blank;
        }
        Part part = holder(row, field);
        if (!part.columns().hasColumn(part.row(), field)) {
            throw missing(row, part, field);
        }
        if (others(row).size() == 1
                || !Side.REFERENCES.owns(field)
                || !part.columns().equals(references)) {
            return part.columns().require(part.row(), field, kind, predictions, row);
        }
        List<@Nullable Object> all = new ArrayList<>();
        Map<Object, @Nullable Object> grades = new LinkedHashMap<>();
        for (RawRow reference : others(row)) {
            Object value = references.require(reference, field, kind, predictions, row);
            if (value instanceof Map<?, ?> graded && field.equals(ColumnNames.RELEVANT)) {
                grades.putAll(graded);
            } else {
                boolean isArray = kind == Field.Kind.JSON
                        && field.equals(ColumnNames.REFERENCES)
                        && !references.holdsSeveral(reference, field);
                if (value instanceof List<?> items && !isArray && !Chat.isChat(items)) {
                    all.addAll(items);
                } else {
                    all.add(RawRow.decoded(value));
                }
            }
        }
        if (grades.isEmpty()) {
            return ColumnFinder.withinLimit(all, field);
        }
        all.forEach(id -> grades.putIfAbsent(String.valueOf(id), 1));
        return grades;
    }

    @Override
    public boolean has(RawRow row, Field<?> field) {
        Part part = holder(row, field.name());
        return blank(row, field.name()) != null || part.columns().has(part.row(), field);
    }

    @Override
    public boolean hasColumn(RawRow row, String field) {
        Part part = holder(row, field);
        return part.columns().hasColumn(part.row(), field);
    }

    @Override
    public boolean holdsSeveral(RawRow row, String field) {
        Part part = holder(row, field);
        return (others(row).size() > 1 && Side.REFERENCES.owns(field))
                || part.columns().holdsSeveral(part.row(), field);
    }

    @Override
    public void requireChosen(RawRow row) {
        for (String field : chosen.keySet()) {
            // The matcher has checked the id, which either file may have under another name.
            if (!field.equals(ColumnNames.ID) && isAnswered(row) && !hasColumn(row, field)) {
                throw missing(row, holder(row, field), field);
            }
        }
    }

    @Override
    public boolean isCell(RawRow row, String field) {
        return holder(row, field).row().names() instanceof Header;
    }

    /** Returns the part that holds a field, or else the one that should. */
    private Part holder(RawRow row, String field) {
        Part first = new Part(predictions, row);
        Part second = new Part(references, others(row).get(0));
        if (field.equals(ColumnNames.REFERENCES) || field.equals(ColumnNames.PREDICTION)) {
            return Side.REFERENCES.owns(field) ? second : first;
        }
        boolean inSecond = references.hasColumn(second.row(), field);
        return inSecond && (Side.REFERENCES.owns(field) || !predictions.hasColumn(row, field)) ? second : first;
    }

    private BadRowException missing(RawRow row, Part part, String field) {
        List<String> columns = new ArrayList<>(part.row().names());
        if (part.columns().equals(predictions) && !field.equals(ColumnNames.PREDICTION)) {
            columns.addAll(others(row).get(0).names());
        }
        return part.columns().missing(columns, field, null);
    }

    /** Returns what a missing answer gives a field, or null if the row was answered or the field is another. */
    private static @Nullable Object blank(RawRow row, String field) {
        if (isAnswered(row)) {
            return null;
        }
        return field.equals(ColumnNames.PREDICTION) ? "" : field.equals(ColumnNames.RANKING) ? List.of() : null;
    }

    private static boolean isAnswered(RawRow row) {
        return ((MatchedRow) row).missingFrom() == null;
    }

    private static List<RawRow> others(RawRow row) {
        return ((MatchedRow) row).references();
    }
}
