package dev.assay.internal.fields;

import dev.assay.api.BadRowException;
import dev.assay.internal.input.RawRow;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Decides which column holds each field. It remembers its last row's columns, so each thread needs its own. */
public final class ColumnFinder {
    private static final Map<String, List<String>> ALIASES = Map.of("references", List.of("reference"));

    private final Map<String, String> chosen;
    private final Map<String, Integer> found = new HashMap<>();
    private final Map<String, String> aliasesUsed = new TreeMap<>();
    private List<String> names = List.of();

    /** {@code chosen} maps a field to the column that the user named for it. */
    public ColumnFinder(Map<String, String> chosen) {
        this.chosen = chosen;
    }

    /** Returns each field that was found under a name other than its own, with that name. */
    public Map<String, String> aliasesUsed() {
        return aliasesUsed;
    }

    /** Returns a field's value, which is null if the row lacks it. */
    @Nullable
    Object value(RawRow row, String field) {
        int column = column(row, field);
        return column < 0 ? null : row.value(column);
    }

    /** Says why {@link #value} was null, and what to do about it. */
    BadRowException missing(RawRow row, String field) {
        if (column(row, field) >= 0) {
            return new BadRowException("\"" + field + "\" is null. Give it a value; for no text, write \"\".");
        }
        return new BadRowException("no field \"" + chosen.getOrDefault(field, field) + "\". This row has: "
                + String.join(", ", row.names()) + ". Pick one with --column " + field + "=NAME.");
    }

    private int column(RawRow row, String field) {
        if (!row.names().equals(names)) {
            names = row.names();
            found.clear();
        }
        Integer column = found.get(field);
        if (column == null) {
            column = search(field);
            found.put(field, column);
        }
        return column;
    }

    private int search(String field) {
        int column = names.indexOf(chosen.getOrDefault(field, field));
        for (String alias : ALIASES.getOrDefault(field, List.of())) {
            column = column < 0 && !chosen.containsKey(field) ? names.indexOf(alias) : column;
        }
        return column;
    }
}
