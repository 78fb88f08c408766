package dev.assay.internal.fields;

import static dev.assay.internal.fields.ColumnNames.PREDICTION;
import static dev.assay.internal.fields.ColumnNames.REFERENCES;

import dev.assay.api.BadRowException;
import dev.assay.api.Field;
import dev.assay.internal.rows.Limits;
import dev.assay.internal.rows.RawRow;
import dev.assay.internal.rows.Unreadable;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Takes fields' values from rows. It remembers the last few sets of columns, so each thread needs its own. */
public final class ColumnFinder {
    private static final int REMEMBERED = 16;

    private final Map<String, String> chosen;
    private final Map<String, String> aliasesUsed = new TreeMap<>();
    private final ArrayDeque<ColumnSearch> recent = new ArrayDeque<>();
    private List<String> names = List.of();
    private ColumnSearch search;

    /** {@code chosen} maps a field to the column that the user named for it. */
    public ColumnFinder(Map<String, String> chosen) {
        this.chosen = ChosenColumns.normalise(chosen);
        this.search = new ColumnSearch(names, this.chosen);
    }

    /** Returns each field that was found under a name other than its own, with that name. */
    public Map<String, String> aliasesUsed() {
        return aliasesUsed;
    }

    /** Refuses a row without a column that the user named, even for a field that is optional. */
    public void requireChosen(RawRow row) {
        if (!chosen.isEmpty()) {
            for (String field : chosen.keySet()) {
                if (candidates(row, field).isEmpty()) {
                    throw missing(row, field, null);
                }
            }
        }
    }

    @Nullable
    Object id(RawRow row) {
        Candidate place = pick(row, ColumnNames.ID);
        Object id = place == null ? null : place.value(row);
        if (place == null || id == null || id instanceof Unreadable || (search.keys.cells && "".equals(id))) {
            return null;
        }
        note(ColumnNames.ID, place);
        return id;
    }

    /** Returns a field's value as the file has it, or null if the row has none. */
    @Nullable
    Object find(RawRow row, String field) {
        Candidate place = pick(row, field);
        return place == null ? null : place.value(row);
    }

    /** A field with rival columns is there: reading it gives the error. */
    boolean has(RawRow row, Field<?> field) {
        for (Candidate candidate : candidates(row, field.name())) {
            Object value = candidate.value(row);
            if (value != null && !(search.keys.cells && isMissingCell(value, field))) {
                return true;
            }
        }
        return false;
    }

    /**
     * Returns a field's value, with a cell's text read as the kind asks.
     *
     * @throws BadRowException if the row has none, or several
     */
    Object require(RawRow row, String field, Field.Kind kind) {
        Candidate place = pick(row, field);
        Object value = place == null ? null : place.value(row);
        if (place == null || value == null) {
            throw missing(row, field, place);
        }
        if (place.alias()) {
            note(field, place);
        }
        if (value instanceof String text) {
            if (kind == Field.Kind.TEXT || !(search.keys.cells || isHarnessTarget(place))) {
                return text;
            }
            value = interpret(row, text, field, kind, place);
        }
        checkReadable(value, place.first().label());
        for (int i = 0; place.list() && i < place.paths().size(); i++) {
            checkReadable(((List<?>) value).get(i), place.paths().get(i).label());
        }
        if (value instanceof List<?> items && items.size() > Limits.REFERENCES && field.equals(REFERENCES)) {
            throw new BadRowException("the row has " + items.size() + " references, past the limit of "
                    + Limits.REFERENCES + ". Keep the best of them.");
        }
        return value;
    }

    private Object interpret(RawRow row, String text, String field, Field.Kind kind, Candidate place) {
        String column = place.label();
        if (kind != Field.Kind.TEXTS) {
            return kind == Field.Kind.NUMBER ? Cells.number(text) : Cells.structure(text, field, column);
        }
        boolean plural = !field.equals(REFERENCES) || column.endsWith("s") || column.endsWith("S");
        List<?> items = Cells.texts(text, plural, field, column);
        if (items != null && !plural && predictionIsList(row)) {
            throw new BadRowException("\"" + column + "\" and the prediction both look like lists. Pass --column"
                    + " 'references=[" + column + "]' if it is one text, or 'references=" + column
                    + "[*]' if it is several.");
        }
        return items == null ? text : items;
    }

    private boolean predictionIsList(RawRow row) {
        Candidate place = pick(row, PREDICTION);
        return place != null && place.value(row) instanceof String text && Literal.parse(text) instanceof List;
    }

    /** lm-evaluation-harness writes every target as a string, a list as Python prints it. */
    private boolean isHarnessTarget(Candidate place) {
        return place.first().label().equals("target") && names.contains("filtered_resps");
    }

    private @Nullable Candidate pick(RawRow row, String field) {
        List<Candidate> candidates = candidates(row, field);
        if (candidates.size() == 1) {
            return candidates.get(0);
        }
        Candidate picked = null;
        for (Candidate candidate : candidates) {
            boolean rival = picked == null
                    || picked.first().column() != candidate.first().column();
            if (rival && (candidate.isColumn() || candidate.value(row) != null)) {
                if (picked != null) {
                    throw rivals(field, picked.label(), candidate.label());
                }
                picked = candidate;
            }
        }
        return picked;
    }

    private List<Candidate> candidates(RawRow row, String field) {
        if (!isSameList(row.names(), names)) {
            names = row.names();
            search = recall();
        }
        return search.candidates(field);
    }

    @SuppressWarnings("ReferenceEquality") // Rows with the same columns share their list.
    private static boolean isSameList(List<String> one, List<String> other) {
        return one == other;
    }

    private ColumnSearch recall() {
        for (ColumnSearch earlier : recent) {
            if (earlier.keys.describes(names)) {
                return earlier;
            }
        }
        if (recent.size() == REMEMBERED) {
            recent.removeLast();
        }
        recent.addFirst(new ColumnSearch(names, chosen));
        return recent.getFirst();
    }

    /** Rows may use different columns for one field. Keeping the least name makes the note independent of order. */
    private void note(String field, Candidate place) {
        if (place.alias()) {
            String known = aliasesUsed.get(field);
            if (known == null || place.label().compareTo(known) < 0) {
                aliasesUsed.put(field, place.label());
            }
        }
    }

    private static boolean isMissingCell(Object value, Field<?> field) {
        boolean text = field.kind() == Field.Kind.TEXT || field.kind() == Field.Kind.TEXTS;
        return !text && "".equals(value) && !Cells.blankIsList(field.name());
    }

    private static void checkReadable(@Nullable Object value, String column) {
        if (value instanceof Unreadable unreadable) {
            throw new BadRowException("\"" + column + "\" holds " + unreadable.problem());
        }
    }

    private static BadRowException rivals(String field, String one, String other) {
        if (one.equals(other)) {
            return new BadRowException("two columns are named \"" + one + "\". Rename one"
                    + (field.equals(REFERENCES) ? ", or take both with --column 'references=[" + one + "]'." : "."));
        }
        return new BadRowException("both \"" + one + "\" and \"" + other + "\" could be \"" + field
                + "\". Pick one with " + flag(field, one) + " or " + flag(field, other) + ".");
    }

    private static String flag(String field, String column) {
        return column.matches("[\\w.-]+")
                ? "--column " + field + "=" + column
                : "--column '" + field + "=" + column + "'";
    }

    private BadRowException missing(RawRow row, String field, @Nullable Candidate place) {
        if (place != null && place.isColumn()) {
            return new BadRowException("\"" + place.label() + "\" is "
                    + (search.keys.cells
                            ? "null, or the row ends before it. Give it a value; a cell with a line break needs quotes."
                            : "null. Give it a value; for no text, write \"\"."));
        }
        return new BadRowException("no field \"" + chosen.getOrDefault(field, field) + "\". This row has: "
                + String.join(", ", row.names()) + ". Pick one with --column " + field + "=NAME.");
    }
}
