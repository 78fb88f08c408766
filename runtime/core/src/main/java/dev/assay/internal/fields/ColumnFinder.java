package dev.assay.internal.fields;

import static dev.assay.internal.fields.ColumnNames.PREDICTION;
import static dev.assay.internal.fields.ColumnNames.REFERENCES;

import dev.assay.api.BadRowException;
import dev.assay.api.Field;
import dev.assay.internal.rows.Header;
import dev.assay.internal.rows.Limits;
import dev.assay.internal.rows.RawRow;
import dev.assay.internal.rows.Unreadable;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Takes fields' values from rows. It remembers the last few sets of columns, so each thread needs its own. */
public final class ColumnFinder {
    private static final int REMEMBERED = 16;

    private final Map<String, String> chosen;
    private final Side side;
    private final Map<String, String> aliasesUsed;
    private final ArrayDeque<ColumnSearch> recent = new ArrayDeque<>();
    private List<String> names = List.of();
    private ColumnSearch search;
    private @Nullable JoinedColumns joined;

    /** For a file of references: the prediction that its current rows were joined to. */
    private JoinedColumns.@Nullable Part prediction;

    /** {@code chosen} maps a field to the column that the user named for it. */
    public ColumnFinder(Map<String, String> chosen) {
        this(ChosenColumns.normalise(chosen), Side.BOTH, new TreeMap<>());
    }

    ColumnFinder(Map<String, String> chosen, Side side, Map<String, String> aliasesUsed) {
        this.chosen = chosen;
        this.side = side;
        this.aliasesUsed = aliasesUsed;
        this.search = new ColumnSearch(names, chosen, side);
    }

    /** Returns each field that was found under a name other than its own, with that name. */
    public Map<String, String> aliasesUsed() {
        return aliasesUsed;
    }

    /** Refuses a row without a column that the user named, even for a field that is optional. */
    public void requireChosen(RawRow row) {
        if (!chosen.isEmpty()) {
            for (String field : chosen.keySet()) {
                RawRow.Join join = joinOf(row);
                if (join != null) {
                    joined().requireColumn(row, join, field);
                } else if (candidates(row, field).isEmpty()) {
                    throw missing(row, field, null);
                }
            }
        }
    }

    @Nullable
    Object id(RawRow row) {
        RawRow.Join join = joinOf(row);
        if (join != null) {
            return join.id();
        }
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
        RawRow.Join join = joinOf(row);
        if (join != null) {
            return joined().find(row, join, field);
        }
        Candidate place = pick(row, field);
        return place == null ? null : place.value(row);
    }

    /** Returns whether a field comes from a table, where a text may spell a list. */
    boolean isCell(RawRow row, String field) {
        RawRow.Join join = joinOf(row);
        return (join == null ? row : joined().holder(row, join, field).row()).names() instanceof Header;
    }

    /** A field with rival columns is there: reading it gives the error. */
    boolean has(RawRow row, Field<?> field) {
        RawRow.Join join = joinOf(row);
        if (join != null) {
            JoinedColumns.Part part = joined().holder(row, join, field.name());
            return JoinedColumns.blank(join, field.name()) != null
                    || part.columns().has(part.row(), field);
        }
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
        RawRow.Join join = joinOf(row);
        if (join != null) {
            return joined().require(row, join, field, kind);
        }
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
        if (field.equals(PREDICTION)
                && place.label().startsWith("filtered_resps")
                && value instanceof List<?> pair
                && pair.size() == 2) {
            throw new BadRowException(
                    "this is a log of a multiple-choice task, with a log-likelihood for each option and no"
                            + " text. Take its accuracy from the harness, or run a task that generates its answers.");
        }
        return withinLimit(value, field);
    }

    void standBeside(JoinedColumns.Part part) {
        prediction = part;
    }

    /** Returns whether a row has somewhere that a field may be, even if that holds null. */
    boolean hasColumn(RawRow row, String field) {
        for (Candidate candidate : candidates(row, field)) {
            if (candidate.isColumn() || candidate.value(row) != null) {
                return true;
            }
        }
        return false;
    }

    static Object withinLimit(Object value, String field) {
        if (value instanceof List<?> items && items.size() > Limits.REFERENCES && field.equals(REFERENCES)) {
            throw new BadRowException("the row has " + items.size() + " references, past the limit of "
                    + Limits.REFERENCES + ". Keep the best of them.");
        }
        return value;
    }

    /** The finder of one side sees only that side's own columns. */
    private RawRow.@Nullable Join joinOf(RawRow row) {
        return side == Side.BOTH ? row.join() : null;
    }

    private JoinedColumns joined() {
        if (joined == null) {
            joined = new JoinedColumns(chosen, aliasesUsed);
        }
        return joined;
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
        if (side == Side.REFERENCES) {
            return prediction != null && prediction.columns().predictionIsList(prediction.row());
        }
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
        recent.addFirst(new ColumnSearch(names, chosen, side));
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

    BadRowException missing(RawRow row, String field, @Nullable Candidate place) {
        if (place != null && place.isColumn()) {
            return new BadRowException("\"" + place.label() + "\" is "
                    + (search.keys.cells
                            ? "null, or the row ends before it. Give it a value; a cell with a line break needs quotes."
                            : "null. Give it a value; for no text, write \"\"."));
        }
        List<String> columns = new ArrayList<>(row.names());
        RawRow.Join join = row.join();
        if (join != null && !field.equals(PREDICTION)) {
            columns.addAll(join.references().get(0).names());
        }
        boolean headless = row.names() instanceof Header && columns.stream().noneMatch(ColumnNames::isKnown);
        return new BadRowException("no field \"" + chosen.getOrDefault(field, field) + "\". This row has: "
                + String.join(", ", columns) + ". Pick one with --column " + field + "=NAME."
                + (headless ? " If the file is plain text, give it with --predictions." : ""));
    }
}
