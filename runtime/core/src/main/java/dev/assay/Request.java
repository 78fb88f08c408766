package dev.assay;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.api.Message;
import dev.assay.api.UsageException;
import dev.assay.internal.extract.Extraction;
import dev.assay.internal.extract.Rules;
import dev.assay.internal.gates.Gates;
import dev.assay.internal.input.FileReading;
import dev.assay.internal.run.Settings;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What to measure, and how. It is immutable. Each {@link Setting} has one name as a flag, a JSON member and a method of the
 * {@link Builder}: {@code --max-drop}, {@code "max_drop"} and {@code maxDrop}.
 *
 * <pre>{@code
 * Request.builder().metrics("bleu", "rougeL:stem=true").by("topic").failUnder("bleu", 30).build();
 * Request.fromJson("{\"metrics\": [\"bleu\"], \"by\": \"topic\", \"fail_under\": {\"bleu\": 30}}");
 * }</pre>
 */
public final class Request {
    /** What a run does with a row that it cannot use. */
    public enum Action {
        /** The run fails, and names the first such row. */
        FAIL,
        /** The row is left out, and counted in a warning. */
        SKIP
    }

    /** What a join does with a reference that has no prediction. */
    public enum Unanswered {
        /** It is left out, and counted in a warning. */
        SKIP,
        /** It is scored against empty text. */
        BLANK,
        /** The run fails, and names the first. */
        FAIL
    }

    /** How the rows of several files meet. */
    public enum Match {
        /** By id where the rows have one, else by order. */
        AUTO,
        /** By order, whatever their ids. */
        ORDER
    }

    /** How a text file is read, where its content and its name leave a doubt. */
    public enum InputFormat {
        /** A JSON object on each line. */
        JSONL,
        /** One JSON value that holds the rows. */
        JSON,
        /** A header and cells, set apart by commas or the like. */
        CSV,
        /** Cells set apart by tabs, which double quotes may enclose. */
        TSV,
        /** Cells set apart by tabs, in which a double quote is text. */
        TSV_RAW,
        /** Each line is a text, as it stands. */
        TEXT,
        /** Each file is one text. */
        DOCUMENT,
        /** Each line is an id and then a text. */
        KALDI,
        /** Each line is a text and then its id in parentheses. */
        TRN
    }

    private final Builder given;
    private final Extraction extraction;
    private final FileReading reading;

    private Request(Builder builder) {
        given = new Builder(builder);
        extraction = new Extraction(rules(Setting.EXTRACT), rules(Setting.EXTRACT_REFERENCES));
        List<String> apart = new ArrayList<>(by());
        if (systemsFrom() != null) {
            apart.add(systemsFrom());
        }

        apart.addAll(where().keySet());
        String encoding = given.find(Setting.ENCODING);
        reading = new FileReading(
                encoding == null ? null : FileReading.charset(encoding),
                given.find(Setting.SHEET),
                given.find(Setting.INPUT_FORMAT),
                given.get(Setting.COLUMNS),
                apart);
    }

    /** Starts a request with no settings, under which the rows' fields decide the metrics. */
    public static Builder builder() {
        return new Builder();
    }

    /** Reads a request as the server, the Lambda and {@code assay.json} take it. An unknown member is refused. */
    public static Request fromJson(String json) {
        return fromMap(Caller.readJson(json.getBytes(UTF_8), "the request"));
    }

    /** Reads a request's JSON members. {@code others} names those that the caller reads itself. */
    public static Request fromMap(Map<String, ?> members, String... others) {
        return RequestParser.parse(members, List.of(others));
    }

    /** Returns a builder that starts from this request. */
    public Builder toBuilder() {
        return new Builder(given);
    }

    /** Returns the specs of the metrics. With none, the rows' fields decide. */
    public List<String> metrics() {
        return given.get(Setting.METRICS);
    }

    /** Returns the fields to group by. */
    public List<String> by() {
        return List.copyOf(new LinkedHashSet<>(given.<List<String>>get(Setting.BY)));
    }

    /** Returns whether scores come with intervals. */
    public boolean ci() {
        return given.get(Setting.CI);
    }

    /** Returns whether the report holds each row's scores. */
    public boolean perRow() {
        return given.get(Setting.PER_ROW);
    }

    /** Returns the rows that came in the request's JSON, if any did. */
    public Optional<List<?>> rows() {
        return Optional.ofNullable(given.rows);
    }

    /**
     * Returns the rows that came in the request's JSON, ready to score.
     *
     * @throws UsageException if none did
     */
    public Input input() {
        if (given.systems != null) {
            throw new UsageException(
                    "the request has \"systems\", which are to compare or rank. To score, send \"rows\".");
        }
        return Input.listed(
                "the request",
                rows().orElseThrow(
                                () -> new UsageException(
                                        "the request has no \"rows\". Send {\"rows\": [{\"prediction\": \"...\", \"references\": [\"...\"]}]}.")));
    }

    /**
     * Returns the systems that came in the request's JSON, ready to compare or rank: its {@code "systems"}, or else its
     * {@code "rows"} for {@code "systems_from"} to split.
     *
     * @throws UsageException if none did
     */
    public List<Input> systems() {
        return systems(null);
    }

    /** Returns the same, where a system may have an {@code "input"} in place of rows, which {@code stored} finds. */
    public List<Input> systems(@Nullable Function<Object, Input> stored) {
        if (given.systems != null) {
            return ListedSystems.read(given.systems, stored);
        }
        if (systemsFrom() == null && models().isEmpty()) {
            throw new UsageException(
                    "the request has no \"systems\". Send {\"systems\": [{\"name\": \"...\", \"rows\": [...]}, ...]}, or \"rows\" with \"systems_from\".");
        }
        return List.of(input());
    }

    /** Returns the field of the labels, without which there is no agreement to measure. */
    String human() {
        String field = given.find(Setting.HUMAN);
        if (field == null) {
            throw new UsageException(
                    Message.of("name the column of people's labels with ", Message.setting("human", "FIELD"), "."));
        }
        return field;
    }

    /** Returns the plain run behind an agreement: a group for each system, and the labels beside any rows' scores. */
    Request forAgreement(boolean writesRows) {
        for (Setting setting : Setting.values()) {
            if (!setting.commands().contains("agree")
                    && setting != Setting.CI
                    && !Objects.equals(given.find(setting), setting.usual())) {
                throw new UsageException(Message.of(
                        Message.setting(setting.flag().substring(2)), " has no meaning for agreement. Leave it out."));
            }
        }
        String systems = systemsFrom();
        List<String> by = systems == null ? List.of() : List.of(systems);
        List<String> kept = new ArrayList<>(keep());
        kept.addAll(by);
        kept.add(human());
        return toBuilder()
                .systemsFrom(null)
                .set(Setting.BY, by)
                .set(Setting.KEEP, writesRows ? kept : null)
                .build();
    }

    Settings settings(boolean intervals, boolean page) {
        return settings(intervals, page, null);
    }

    Settings settings(boolean intervals, boolean page, @Nullable String human) {
        return new Settings(
                by(),
                human,
                given.find(Setting.CLUSTER),
                keep(),
                given.get(Setting.ON_ERROR) == Action.SKIP,
                intervals,
                page,
                given.get(Setting.COLUMNS),
                extraction(),
                given.get(Setting.UNANSWERED),
                match() == Match.ORDER);
    }

    /** Returns the settings for one row alone, which has no group, and cannot be skipped. */
    Settings settingsForOneRow() {
        return new Settings(
                List.of(),
                null,
                null,
                keep(),
                false,
                false,
                false,
                given.get(Setting.COLUMNS),
                extraction(),
                given.get(Setting.UNANSWERED),
                true);
    }

    /** Returns the fields that the request reads for itself. */
    List<String> ownFields() {
        List<String> fields = new ArrayList<>(by());
        fields.addAll(keep());
        fields.add(Objects.requireNonNullElse(given.find(Setting.CLUSTER), "id"));
        fields.add(Objects.requireNonNullElse(systemsFrom(), "id"));
        fields.add(Objects.requireNonNullElse(given.find(Setting.HUMAN), "id"));
        return fields;
    }

    Extraction extraction() {
        return extraction;
    }

    Gates gates() {
        return new Gates(
                given.get(Setting.FAIL_UNDER),
                given.get(Setting.FAIL_OVER),
                given.get(Setting.MAX_DROP),
                given.get(Setting.IGNORE_DROP),
                given.get(Setting.FAIL_ON_REGRESSION),
                given.find(Setting.MAX_LOST),
                given.get(Setting.GATE_GROUPS));
    }

    FileReading reading() {
        return reading;
    }

    Map<String, String> columns() {
        return given.get(Setting.COLUMNS);
    }

    Match match() {
        return given.get(Setting.MATCH);
    }

    /** Returns each field that picks rows, with the values of which a row must have one. */
    Map<String, List<String>> where() {
        return given.get(Setting.WHERE);
    }

    boolean html() {
        return given.get(Setting.HTML);
    }

    boolean skipsUnpaired() {
        return given.get(Setting.UNPAIRED) == Action.SKIP;
    }

    Map<String, String> models() {
        return given.get(Setting.MODELS);
    }

    @Nullable
    String systemsFrom() {
        return given.find(Setting.SYSTEMS_FROM);
    }

    int threads() {
        return given.get(Setting.THREADS);
    }

    Runnable checkpoint() {
        return given.checkpoint;
    }

    private List<String> keep() {
        Set<String> columns = new LinkedHashSet<>(given.<List<String>>get(Setting.KEEP));
        columns.remove("id");
        if (RowScores.SYSTEM.equals(systemsFrom())) {
            columns.remove(RowScores.SYSTEM);
        }
        return List.copyOf(columns);
    }

    private Rules rules(Setting setting) {
        List<String> names = given.get(setting);
        return names.isEmpty() ? Rules.NONE : new Rules(names);
    }

    /** Collects the settings of a {@link Request}. A method throws {@link UsageException} for a value that cannot work. */
    public static final class Builder {
        private final Map<Setting, @Nullable Object> values = new EnumMap<>(Setting.class);
        private Runnable checkpoint = () -> {};
        private @Nullable List<?> rows;
        private @Nullable List<?> systems;

        private Builder() {}

        private Builder(Builder other) {
            values.putAll(other.values);
            checkpoint = other.checkpoint;
            rows = other.rows;
            systems = other.systems;
        }

        /** Chooses the metrics by their specs, such as {@code rougeL:stem=true}. */
        public Builder metrics(String... specs) {
            return set(Setting.METRICS, List.of(specs));
        }

        /** Reads a field from a column, or from a path such as {@code outputs[0].text}. */
        public Builder column(String field, String column) {
            return add(Setting.COLUMNS, field, column);
        }

        /** Names the encoding of text files, such as {@code windows-1252}. */
        public Builder encoding(@Nullable String name) {
            return set(Setting.ENCODING, name);
        }

        /** Names the sheet of a workbook, or the array of a JSON object, that holds the rows. */
        public Builder sheet(@Nullable String name) {
            return set(Setting.SHEET, name);
        }

        /** Names the format of text files. Of files that are joined, it holds for those whose extension fits it best. */
        public Builder inputFormat(@Nullable InputFormat format) {
            return set(Setting.INPUT_FORMAT, format);
        }

        /** Says what a join does with a reference that has no prediction. By default the run fails. */
        public Builder unanswered(Unanswered choice) {
            return set(Setting.UNANSWERED, choice);
        }

        /** Says how the rows of several files meet. By default by id, where they have one. */
        public Builder match(Match how) {
            return set(Setting.MATCH, how);
        }

        /** Scores only the rows in which a field has this value, or another that was given for the same field. */
        public Builder where(String field, String value) {
            return add(Setting.WHERE, field, value);
        }

        /**
         * Rewrites each prediction before any metric sees it, by these rules in order: {@code after-think}, {@code boxed},
         * {@code last-number}, {@code choice}, {@code choices} or {@code regex:PATTERN}. Reasoning is left out first,
         * unless a rule is {@code none}.
         */
        public Builder extract(String... rules) {
            return set(Setting.EXTRACT, List.of(rules));
        }

        /** Rewrites each reference as {@link #extract} does each prediction. */
        public Builder extractReferences(String... rules) {
            return set(Setting.EXTRACT_REFERENCES, List.of(rules));
        }

        /** Says what a bad row does. By default it fails the run. */
        public Builder onError(Action action) {
            return set(Setting.ON_ERROR, action);
        }

        /** Also scores each combination of these fields' values. A list puts its row in a group for each item. */
        public Builder by(String... fields) {
            return set(Setting.BY, List.of(fields));
        }

        /** Adds 95% intervals. A comparison or a ranking always has them. */
        public Builder ci(boolean wanted) {
            return set(Setting.CI, wanted);
        }

        /** Has intervals and tests treat the rows that share a field's value as one. By default, those that share an id. */
        public Builder cluster(@Nullable String field) {
            return set(Setting.CLUSTER, field);
        }

        /** Keeps each row's scores in the report. For many rows, use a {@link RowListener} instead. */
        public Builder perRow(boolean wanted) {
            return set(Setting.PER_ROW, wanted);
        }

        /** Copies these columns of the input to each row's scores. The id is always there. */
        public Builder keep(String... columns) {
            return set(Setting.KEEP, List.of(columns));
        }

        /** Keeps the histograms and up to 20,000 rows with their texts, for {@link Format#HTML} to show. */
        public Builder html(boolean wanted) {
            return set(Setting.HTML, wanted);
        }

        /** Says what a comparison or a ranking does with a row that some system lacks. By default it fails. */
        public Builder unpaired(Action action) {
            return set(Setting.UNPAIRED, action);
        }

        /** Takes the systems of a comparison or a ranking from one input, in which this field names each row's. */
        public Builder systemsFrom(@Nullable String field) {
            return set(Setting.SYSTEMS_FROM, field);
        }

        /** Names the field of people's labels, for {@link Evaluator#agree}. */
        public Builder human(@Nullable String field) {
            return set(Setting.HUMAN, field);
        }

        /** Adds a model as a system of a comparison or a ranking, in which all models score one input. */
        public Builder models(String name, String model) {
            return add(Setting.MODELS, name, model);
        }

        /** Adds a gate that fails if a score, or a value such as {@code rouge1.recall}, is under a floor. */
        public Builder failUnder(String key, double floor) {
            return add(Setting.FAIL_UNDER, key, floor);
        }

        /** Adds a gate that fails if a score or a value is over a ceiling. */
        public Builder failOver(String key, double ceiling) {
            return add(Setting.FAIL_OVER, key, ceiling);
        }

        /** Adds a gate that fails if a system is worse than the baseline by more than this, significantly or not. */
        public Builder maxDrop(String key, double drop) {
            return add(Setting.MAX_DROP, key, drop);
        }

        /** Adds a gate that fails if a system is significantly worse than the baseline on any metric. */
        public Builder failOnRegression(boolean wanted) {
            return set(Setting.FAIL_ON_REGRESSION, wanted);
        }

        /** Has {@link #failOnRegression} pass over a drop of this much or less. */
        public Builder ignoreDrop(String key, double drop) {
            return add(Setting.IGNORE_DROP, key, drop);
        }

        /**
         * Adds a gate that fails if a larger share of the rows is skipped or undefined. Any other gate implies it, at 0.05.
         * With {@link #failOnRegression} alone, it is a share of the rows that the baseline could score.
         */
        public Builder maxLost(double share) {
            return set(Setting.MAX_LOST, share);
        }

        /** Has every gate hold for each group as well, with p corrected across the groups. */
        public Builder gateGroups(boolean wanted) {
            return set(Setting.GATE_GROUPS, wanted);
        }

        /** Sets how many threads a run may use; one for each core by default. Results do not depend on it. Not in JSON. */
        public Builder threads(int count) {
            return set(Setting.THREADS, count);
        }

        /**
         * Sets a check that a run calls before each batch and often during a long one, from any of its threads. To stop
         * the run, throw from it; the caller gets that exception. Interrupting the caller's thread stops a run too. Not in JSON.
         */
        public Builder checkpoint(Runnable check) {
            checkpoint = check;
            return this;
        }

        /** Replaces a setting with a value of the kind that its JSON member has. Null restores the default. */
        public Builder set(Setting setting, @Nullable Object value) {
            values.put(setting, value == null ? null : setting.type.read(setting, value));
            return this;
        }

        /** Returns the request. */
        public Request build() {
            return new Request(this);
        }

        Builder inline(@Nullable List<?> rows, @Nullable List<?> systems) {
            if (rows != null && systems != null) {
                throw new UsageException("the request has both \"rows\" and \"systems\". Send one or the other.");
            }
            this.rows = rows;
            this.systems = systems;
            return this;
        }

        private Builder add(Setting setting, String key, Object value) {
            values.put(setting, setting.type.with(setting, get(setting), key, value));
            return this;
        }

        @SuppressWarnings("TypeParameterUnusedInFormals")
        private <T> T get(Setting setting) {
            return Objects.requireNonNull(find(setting));
        }

        // The setting's type checked the value as it came in.
        @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
        private <T> @Nullable T find(Setting setting) {
            Object value = values.get(setting);
            return (T) (value == null ? setting.usual() : value);
        }
    }
}
