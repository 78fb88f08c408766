package dev.assay.internal.fields;

import static dev.assay.internal.fields.ColumnNames.PREDICTION;
import static dev.assay.internal.fields.ColumnNames.REFERENCES;

import dev.assay.api.BadRowException;
import dev.assay.api.Field;
import dev.assay.api.Message;
import dev.assay.api.Utf8Text;
import dev.assay.spi.format.Header;
import dev.assay.spi.format.RawRow;
import dev.assay.spi.format.Unreadable;
import dev.assay.spi.format.support.Limits;
import java.util.ArrayDeque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Finds fields among one file's columns. It remembers the last few sets of columns, so each thread needs its own. */
public final class ColumnFinder implements Fields {
    private static final int REMEMBERED = 16;

    private final Map<String, String> chosen;
    private final Side side;
    private final Map<String, String> aliasesUsed;
    private final ArrayDeque<ColumnSearch> recent = new ArrayDeque<>();
    private List<String> names = List.of();
    private ColumnSearch search;
    private @Nullable JoinedColumns joined;

    /** {@code chosen} maps a field to the column that the user named for it. */
    public ColumnFinder(Map<String, String> chosen) {
        this(chosen, Side.BOTH);
    }

    public ColumnFinder(Map<String, String> chosen, Side side) {
        this(ChosenColumns.normalise(chosen), side, new TreeMap<>());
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

    /** Returns the columns in which a field may be. */
    public Set<Integer> columnsOf(RawRow row, String field) {
        Set<Integer> columns = new HashSet<>();
        for (Candidate candidate : candidates(row, field)) {
            candidate.paths().forEach(path -> columns.add(path.column()));
        }
        return columns;
    }

    /** Returns what finds a row's fields: this, unless they lie in several files. */
    Fields fieldsOf(RawRow row) {
        if (!(row instanceof MatchedRow matched) || matched.references().isEmpty()) {
            return this;
        }
        if (joined == null) {
            joined = new JoinedColumns(chosen, aliasesUsed);
        }
        return joined;
    }

    @Override
    public void requireChosen(RawRow row) {
        for (String field : chosen.isEmpty() ? Set.<String>of() : chosen.keySet()) {
            if (candidates(row, field).isEmpty()) {
                throw missing(row.names(), field, null);
            }
        }
    }

    /** Returns the first of a row's ids that is not blank. */
    @Nullable
    Object id(RawRow row) {
        for (Candidate place : candidates(row, ColumnNames.ID)) {
            Object id = Ids.of(place.value(row));
            if (id != null) {
                note(ColumnNames.ID, place);
                return id;
            }
        }
        return null;
    }

    /** Beside another id, "sample_id" may name the question or count its samples. Only the user knows. */
    void refuseSampleId(RawRow row) {
        List<Candidate> places = candidates(row, ColumnNames.ID);
        if (places.size() > 1 && Header.key(places.get(0).label()).equals("sampleid")) {
            throw rivals(ColumnNames.ID, places.get(1).label(), places.get(0).label());
        }
    }

    @Override
    public @Nullable Object find(RawRow row, String field) {
        Candidate place = pick(row, field);
        return place == null ? null : place.value(row);
    }

    @Override
    public boolean isCell(RawRow row, String field) {
        return row.names() instanceof Header;
    }

    @Override
    public boolean has(RawRow row, Field<?> field) {
        for (Candidate candidate : candidates(row, field.name())) {
            Object value = candidate.undecoded(row);
            if (value != null && !(search.keys.cells && isMissingCell(value, field))) {
                return true;
            }
        }
        return false;
    }

    @Override
    public Object require(RawRow row, String field, Field.Kind kind) {
        return require(row, field, kind, this, row);
    }

    /** {@code answers} finds the prediction in {@code answer}, which is another file's row if the references are apart. */
    Object require(RawRow row, String field, Field.Kind kind, ColumnFinder answers, RawRow answer) {
        Candidate place = pick(row, field);
        Object value = place == null ? null : place.undecoded(row);
        if (place == null || value == null) {
            throw missing(row.names(), field, place);
        }
        if (place.alias()) {
            note(field, place);
        }
        if (isText(value) && (search.keys.cells || isHarnessTarget(place))) {
            String text = value.toString();
            if (search.keys.cells
                    && kind != Field.Kind.NUMBER
                    && Chat.mayBeIn(text)
                    && Chat.isChat(Literal.parse(text))) {
                return Objects.requireNonNull(Literal.parse(text));
            }
            value = interpret(value, field, kind, place);
            if (value instanceof List
                    && kind == Field.Kind.TEXTS
                    && field.equals(REFERENCES)
                    && !isPlural(place)
                    && answers.predictionIsList(answer)) {
                throw bothLookLikeLists(field, place);
            }
        }
        if (isText(value)) {
            return value;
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
                            + " text. Score the marks that the harness gave, with a metric such as value:field=acc.");
        }
        return kind == Field.Kind.JSON && field.equals(REFERENCES) && !holdsSeveral(row, field)
                ? value
                : withinLimit(value, field);
    }

    @Override
    public boolean holdsSeveral(RawRow row, String field) {
        Candidate place = pick(row, field);
        return place != null
                && (place.list()
                        || place.label().contains("[*]")
                        || (isPlural(place) && ColumnNames.isKnown(place.label())));
    }

    @Override
    public boolean hasColumn(RawRow row, String field) {
        for (Candidate candidate : candidates(row, field)) {
            if (candidate.isColumn()
                    || candidate.value(row) != null
                    || candidate.first().endsInNull(row)) {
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

    /** Returns whether the ranking is ragas's list of what was retrieved, and not a list of answers. */
    boolean ranksPassages(RawRow row) {
        Candidate place = pick(row, ColumnNames.RANKING);
        return place != null && place.alias() && Header.key(place.label()).startsWith("retrievedcontext");
    }

    private static boolean isText(Object value) {
        return value instanceof Utf8Text || value instanceof String;
    }

    /** Returns the number, list or object that a cell spells, or else the cell itself. */
    private static Object interpret(Object cell, String field, Field.Kind kind, Candidate place) {
        String text = cell.toString();
        return switch (kind) {
            case TEXT -> cell;
            case TEXTS ->
                Objects.requireNonNullElse(
                        Cells.texts(text, !field.equals(REFERENCES) || isPlural(place), field, place.label()), cell);
            case NUMBER -> Cells.number(text);
            default -> Cells.structure(text, field, place.label());
        };
    }

    private static boolean isPlural(Candidate place) {
        return place.label().endsWith("s") || place.label().endsWith("S");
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

    private static BadRowException bothLookLikeLists(String field, Candidate place) {
        return new BadRowException(Message.of(
                "\"" + place.label() + "\" and the prediction both look like lists. Pass ",
                Message.setting("column", field, "[" + place.label() + "]"),
                " if it is one text, or ",
                Message.setting("column", field, place.label() + "[*]"),
                " if it is several."));
    }

    private static BadRowException rivals(String field, String one, String other) {
        if (one.equals(other)) {
            return new BadRowException(Message.of(
                    "two columns are named \"" + one + "\". Rename one",
                    field.equals(REFERENCES)
                            ? Message.of(", or take both with ", Message.setting("column", field, "[" + one + "]"), ".")
                            : "."));
        }
        return new BadRowException(Message.of(
                "both \"" + one + "\" and \"" + other + "\" could be \"" + field + "\". Pick one with ",
                Message.setting("column", field, one),
                " or ",
                Message.setting("column", field, other),
                "."));
    }

    BadRowException missing(List<String> columns, String field, @Nullable Candidate place) {
        if (place != null && place.isColumn()) {
            return new BadRowException(Message.of(
                    "\"" + place.label() + "\" is ",
                    search.keys.cells
                            ? "null, or the row ends before it. Give it a value; a cell with a line break needs quotes."
                            : "null. Give it a value; for no text, write \"\".",
                    field.equals(PREDICTION)
                            ? Message.of(
                                    " To count it as no answer, pass ", Message.setting("unanswered", "blank"), ".")
                            : ""));
        }
        boolean headless = search.keys.cells && columns.stream().noneMatch(ColumnNames::isKnown);
        return new BadRowException(Message.of(
                "no field \"" + chosen.getOrDefault(field, field) + "\". This row has: " + String.join(", ", columns),
                ". Pick one with ",
                Message.setting("column", field, "NAME"),
                ".",
                headless
                        ? Message.of(" If the file is plain text, give it with ", Message.setting("predictions"), ".")
                        : ""));
    }
}
