package dev.assay.internal.match;

import dev.assay.InputException;
import dev.assay.api.BadRowException;
import dev.assay.api.Field;
import dev.assay.api.Message;
import dev.assay.internal.fields.BoundRow;
import dev.assay.internal.fields.ColumnFinder;
import dev.assay.internal.fields.Ids;
import dev.assay.internal.rows.RowSource;
import dev.assay.spi.format.RawRow;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;

/**
 * Which rows to score: those in which each field has one of its wanted values.
 *
 * @param columns for a field, the column that the user named
 * @param whole whether the rows are a whole corpus. One part of it may well lack a value.
 */
public record Where(Map<String, List<String>> wanted, Map<String, String> columns, boolean whole) {
    public static final Where ALL = new Where(Map.of(), Map.of(), false);

    private static final int VALUES_NAMED = 10;

    public boolean isEmpty() {
        return wanted.isEmpty();
    }

    /** Returns the chosen rows of a source. */
    public RowSource of(RowSource source) {
        return isEmpty() ? source : new MatchedRows(List.of(source), false, new Matching(columns, false, false), this);
    }

    /** Returns the conditions on the fields that some of these rows have. */
    Where presentIn(List<RawRow> rows) {
        ColumnFinder finder = new ColumnFinder(columns);
        return only(field -> rows.stream().anyMatch(row -> new BoundRow(row, finder, 0).has(Field.json(field))));
    }

    public Where without(Where other) {
        return only(field -> !other.wanted.containsKey(field));
    }

    Filter filter() {
        return new Filter(this);
    }

    public Where only(Predicate<String> fields) {
        Map<String, List<String>> kept = new LinkedHashMap<>(wanted);
        kept.keySet().removeIf(fields.negate());
        return new Where(kept, columns, whole);
    }

    /** Tests the rows of one reading, and remembers enough to tell a misspelt value from a rare one. */
    static final class Filter implements Predicate<RawRow> {
        private final Where where;
        private final ColumnFinder finder;
        private final Map<String, Set<String>> seen = new HashMap<>();
        private final Set<List<String>> found = new HashSet<>();
        private List<String> columns = List.of();
        private boolean passedAny;

        private Filter(Where where) {
            this.where = where;
            this.finder = new ColumnFinder(where.columns);
        }

        @Override
        public boolean test(RawRow raw) {
            boolean passes = true;
            for (String field : where.wanted.keySet()) {
                passes &= hasWantedValue(new BoundRow(raw, finder, 0), field);
            }
            columns = columns.isEmpty() ? raw.names() : columns;
            passedAny |= passes;
            return passes;
        }

        /** A misspelt value would leave out its rows in silence. */
        void requireEveryValue(String source) {
            if (!where.whole || columns.isEmpty() || where.isEmpty()) {
                return;
            }
            where.wanted.forEach((field, values) -> {
                for (String value : values) {
                    if (!found.contains(List.of(field, value))) {
                        Set<String> known = seen.get(field);
                        throw new InputException(Message.of(
                                "no row of " + source + " fits ",
                                Message.setting("where", field, value),
                                known == null
                                        ? ". There is no field \"" + field + "\"; a row has: "
                                                + String.join(", ", columns)
                                        : ". Its values include: " + String.join(", ", known),
                                "."));
                    }
                }
            });
            if (!passedAny) {
                throw new InputException(Message.of(
                        "no row of " + source + " fits every ", Message.setting("where"), " at once. Leave one out."));
            }
        }

        private boolean hasWantedValue(BoundRow row, String field) {
            boolean passes = false;
            for (String label : labels(row, field)) {
                Set<String> known = seen.computeIfAbsent(field, unused -> new TreeSet<>());
                if (known.size() < VALUES_NAMED) {
                    known.add(label);
                }
                for (String value : where.wanted.getOrDefault(field, List.of())) {
                    if (areEqual(label, value)) {
                        found.add(List.of(field, value));
                        passes = true;
                    }
                }
            }
            return passes;
        }

        private static List<String> labels(BoundRow row, String field) {
            try {
                return row.copyOf(field) == null ? List.of() : row.labels(field);
            } catch (BadRowException e) {
                throw new InputException(Message.of(Message.setting("where"), ": ", e.message()));
            }
        }

        /** A table may write 7 as 7.0, and true as True or TRUE. */
        private static boolean areEqual(String label, String value) {
            boolean flag = value.equalsIgnoreCase("true") || value.equalsIgnoreCase("false");
            return flag ? label.equalsIgnoreCase(value) : Ids.spelling(label).equals(Ids.spelling(value));
        }
    }
}
