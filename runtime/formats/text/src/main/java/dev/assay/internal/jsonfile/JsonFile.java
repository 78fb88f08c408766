package dev.assay.internal.jsonfile;

import dev.assay.InputException;
import dev.assay.Request.InputFormat;
import dev.assay.api.Message;
import dev.assay.internal.textfile.TextFile;
import dev.assay.spi.format.Header;
import dev.assay.spi.format.ReadOptions;
import dev.assay.spi.format.WantedColumns;
import dev.assay.spi.format.support.Records;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Finds the rows in a JSON file. An object is looked through once, since its rows may be anywhere in it. */
public final class JsonFile {
    private static final String PREDICTIONS = "predictions";

    private final TextFile file;
    private final Predicate<String> known;
    private final WantedColumns wanted;

    /** The dotted path of the array of rows, if the user named one. */
    private final @Nullable String part;

    /** Whether the user or the file's name says JSON. A model's own output may be an object too. */
    private final boolean promised;

    public JsonFile(TextFile file, ReadOptions options) {
        this.file = file;
        this.known = options.known();
        this.wanted = options.wanted();
        this.part = options.sheet();
        this.promised = options.format() == InputFormat.JSON || file.extension().equals("json");
    }

    public Records open() throws IOException {
        if (!file.start().stripLeading().startsWith("{")) {
            return file.start().stripLeading().startsWith("[") ? rows(List.of(), true, null) : sequence();
        }
        file.keepForRereading();
        Outline top;
        try (JsonCursor cursor = JsonCursor.at(file, List.of())) {
            top = Outline.of(cursor);
            if (cursor.next() != null) {
                return sequence();
            }
        }
        return part == null && top.parts().stream().anyMatch(this::isFieldOfOneRow) ? sequence() : inside(top);
    }

    private Records inside(Outline top) throws IOException {
        List<String> nested = part == null ? NestedRows.pathIn(top) : null;
        if (nested != null) {
            return new NestedRows(rows(nested.subList(0, 1), false, null), nested.subList(1, nested.size()));
        }
        if (top.keys().containsAll(List.of("columns", "data"))) {
            try (JsonCursor cursor = JsonCursor.at(file, List.of("columns"))) {
                if (cursor.read() instanceof List<?> names && holdsArrays(top, "data")) {
                    return rows(
                            List.of("data"),
                            false,
                            names.stream().map(String::valueOf).toList());
                }
            }
        }
        List<List<String>> arrays = new ArrayList<>();
        findArrays(top, List.of(), arrays);
        List<String> labels =
                arrays.stream().map(path -> String.join(".", path)).toList();
        if (part == null ? arrays.size() == 1 : labels.contains(part)) {
            return rows(arrays.get(part == null ? 0 : labels.indexOf(part)), false, null);
        }
        if (!arrays.isEmpty()) {
            throw new InputException(Message.of(
                    file.name() + " has rows under " + String.join(", ", labels) + ". Pick one with ",
                    Message.setting("sheet", labels.get(0)),
                    "."));
        }
        List<Outline> columns =
                top.parts().stream().filter(one -> !one.isScalar()).toList();
        if (areColumns(top, columns)) {
            if (top.size() > Outline.MOST_MEMBERS) {
                throw new InputException(file.name() + " has more columns than the limit of " + Outline.MOST_MEMBERS
                        + " for an object of columns. Save it with orient=\"records\".");
            }
            return new JsonColumns(file, columns);
        }
        boolean keyedRows = top.holdsObjects()
                && top.keys().stream().noneMatch(known)
                && countFields(top.parts().get(0)) > 0;
        if (wanted.textField() != null && (keyedRows || (promised && isAnswersById(top)))) {
            return JsonMembers.open(file, keyedRows ? null : wanted.textField(), wanted);
        }
        return keyedRows ? rows(List.of(), false, null) : sequence();
    }

    private boolean isAnswersById(Outline top) {
        return top.keys().stream().noneMatch(known)
                && top.parts().stream().noneMatch(member -> member.isObject() || member.holdsObjects());
    }

    private boolean isFieldOfOneRow(Outline member) {
        return member.isScalar() && isScored(member.key());
    }

    private void findArrays(Outline object, List<String> path, List<List<String>> found) {
        for (Outline member : object.parts()) {
            List<String> inner = new ArrayList<>(path);
            inner.add(member.key());
            int fields = member.isArray() && member.holdsObjects()
                    ? countFields(member.parts().get(0))
                    : 0;
            boolean plural = wanted.isPrediction(member.key()) && member.key().endsWith("s");
            if (known.test(member.key()) ? plural && fields > 1 : fields > 0) {
                found.add(inner);
            } else if (member.isObject() && path.isEmpty() && !known.test(member.key())) {
                findArrays(member, inner, found);
            }
        }
    }

    /**
     * Tells an object of columns from a single row, which may hold arrays too, such as its ranking. They are columns if
     * the prediction is one of them, or if a known field holds arrays of its own or is the only field wanted.
     */
    private boolean areColumns(Outline top, List<Outline> columns) {
        if (columns.isEmpty()
                || (columns.size() < top.parts().size() && !top.keys().contains(PREDICTIONS))
                || columns.stream()
                        .anyMatch(one -> one.start() != columns.get(0).start())) {
            return false;
        }
        for (Outline column : columns) {
            boolean nested = column.holdsArrays()
                    || (column.holdsObjects() && column.keys().contains("0"));
            boolean byIndex =
                    column.isArray() || column.keys().equals(columns.get(0).keys());
            if (byIndex
                    && (wanted.isPrediction(column.key())
                            || ((nested || wanted.textField() != null) && known.test(column.key())))) {
                return !column.key().equals("response") || !column.keys().contains("output");
            }
        }
        return false;
    }

    /** An id or a prompt is no sign of a row, since the settings that a file records may have one too. */
    private boolean isScored(String name) {
        return known.test(name) && !List.of("id", "prompt").contains(Header.key(name));
    }

    private int countFields(Outline object) {
        return (int) object.keys().stream().filter(this::isScored).count();
    }

    private static boolean holdsArrays(Outline top, String key) {
        Outline member = top.parts().get(top.keys().indexOf(key));
        return member.isArray() && !member.holdsObjects();
    }

    private Records sequence() throws IOException {
        return new JsonRows(file, new JsonCursor(file), false, null);
    }

    private Records rows(List<String> path, boolean wholeFile, @Nullable List<String> columns) throws IOException {
        return new JsonRows(file, JsonCursor.at(file, path), wholeFile, columns);
    }
}
