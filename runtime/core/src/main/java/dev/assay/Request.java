package dev.assay;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.api.UsageException;
import dev.assay.internal.extract.Extraction;
import dev.assay.internal.extract.Rules;
import dev.assay.internal.gates.Gates;
import dev.assay.internal.rows.ReadOptions;
import dev.assay.internal.rows.TextFormat;
import dev.assay.internal.rows.WhenUnanswered;
import dev.assay.internal.run.Settings;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What to measure, and how. It is immutable. Each setting has one name as a flag, a JSON member and a method of the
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

    /** A copy that nobody else holds. */
    private final Builder given;

    private final ReadOptions reading;

    private Request(Builder builder) {
        given = new Builder(builder);
        List<String> apart = new ArrayList<>(given.by);
        if (given.systemsFrom != null) {
            apart.add(given.systemsFrom);
        }
        reading = new ReadOptions(
                given.encoding,
                given.sheet,
                given.columns,
                given.inputFormat == null ? null : TextFormat.valueOf(given.inputFormat.name()),
                WhenUnanswered.valueOf(given.unanswered.name()),
                apart);
    }

    /** Starts a request with no settings, under which the rows' fields decide the metrics. */
    public static Builder builder() {
        return new Builder();
    }

    /** Reads a request as the server, the Lambda and {@code assay.json} take it. An unknown member is refused. */
    public static Request fromJson(String json) {
        return fromMap(Json.read(json.getBytes(UTF_8), "the request"));
    }

    /** Reads a request's JSON members. {@code others} names those that the caller reads itself. */
    public static Request fromMap(Map<String, ?> members, String... others) {
        return new RequestParser(members).parse(List.of(others));
    }

    /** Returns a builder that starts from this request. */
    public Builder toBuilder() {
        return new Builder(given);
    }

    /** Returns the specs of the metrics. With none, the rows' fields decide. */
    public List<String> metrics() {
        return given.metrics;
    }

    /** Returns the fields to group by. */
    public List<String> by() {
        return given.by;
    }

    /** Returns whether scores come with intervals. */
    public boolean ci() {
        return given.ci;
    }

    /** Returns whether the report holds each row's scores. */
    public boolean perRow() {
        return given.perRow;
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
        if (given.systemsFrom == null) {
            throw new UsageException(
                    "the request has no \"systems\". Send {\"systems\": [{\"name\": \"...\", \"rows\": [...]}, ...]}, or \"rows\" with \"systems_from\".");
        }
        return List.of(input());
    }

    Settings settings(boolean intervals, boolean page) {
        return new Settings(
                given.by,
                given.cluster,
                given.keep,
                given.onError == Action.SKIP,
                intervals,
                page,
                given.columns,
                extraction());
    }

    /** Returns the settings for one row alone, which has no group, and cannot be skipped. */
    Settings settingsForOneRow() {
        return new Settings(List.of(), null, given.keep, false, false, false, given.columns, extraction());
    }

    /** Returns the fields that the request reads for itself. */
    List<String> ownFields() {
        List<String> fields = new ArrayList<>(given.by);
        fields.addAll(given.keep);
        fields.add(given.cluster == null ? "id" : given.cluster);
        fields.add(given.systemsFrom == null ? "id" : given.systemsFrom);
        return fields;
    }

    Extraction extraction() {
        return new Extraction(given.extract, given.extractReferences);
    }

    Gates gates() {
        return new Gates(
                given.failUnder,
                given.failOver,
                given.maxDrop,
                given.ignoreDrop,
                given.failOnRegression,
                given.maxLost,
                given.gateGroups);
    }

    ReadOptions reading() {
        return reading;
    }

    Map<String, String> columns() {
        return given.columns;
    }

    Match match() {
        return given.match;
    }

    /** Returns each field that picks rows, with the values of which a row must have one. */
    Map<String, List<String>> where() {
        return given.where;
    }

    boolean html() {
        return given.html;
    }

    boolean skipsUnpaired() {
        return given.unpaired == Action.SKIP;
    }

    @Nullable
    String systemsFrom() {
        return given.systemsFrom;
    }

    int threads() {
        return given.threads;
    }

    Runnable checkpoint() {
        return given.checkpoint;
    }

    /** Collects the settings of a {@link Request}. A method throws {@link UsageException} for a value that cannot work. */
    public static final class Builder {
        private static final int MOST_THREADS = 1024;

        private List<String> metrics = List.of();
        private final Map<String, String> columns = new LinkedHashMap<>();
        private @Nullable String encoding;
        private @Nullable String sheet;
        private @Nullable InputFormat inputFormat;
        private Unanswered unanswered = Unanswered.SKIP;
        private Match match = Match.AUTO;
        private final Map<String, List<String>> where = new LinkedHashMap<>();
        private Rules extract = Rules.NONE;
        private Rules extractReferences = Rules.NONE;
        private Action onError = Action.FAIL;
        private List<String> by = List.of();
        private boolean ci;
        private @Nullable String cluster;
        private boolean perRow;
        private List<String> keep = List.of();
        private boolean html;
        private Action unpaired = Action.FAIL;
        private @Nullable String systemsFrom;
        private final Map<String, Double> failUnder = new LinkedHashMap<>();
        private final Map<String, Double> failOver = new LinkedHashMap<>();
        private final Map<String, Double> maxDrop = new LinkedHashMap<>();
        private final Map<String, Double> ignoreDrop = new LinkedHashMap<>();
        private boolean failOnRegression;
        private @Nullable Double maxLost;
        private boolean gateGroups;
        private int threads = Runtime.getRuntime().availableProcessors();
        private Runnable checkpoint = () -> {};
        private @Nullable List<?> rows;
        private @Nullable List<?> systems;

        private Builder() {}

        private Builder(Builder other) {
            metrics = other.metrics;
            columns.putAll(other.columns);
            encoding = other.encoding;
            sheet = other.sheet;
            inputFormat = other.inputFormat;
            unanswered = other.unanswered;
            match = other.match;
            where.putAll(other.where);
            extract = other.extract;
            extractReferences = other.extractReferences;
            onError = other.onError;
            by = other.by;
            ci = other.ci;
            cluster = other.cluster;
            perRow = other.perRow;
            keep = other.keep;
            html = other.html;
            unpaired = other.unpaired;
            systemsFrom = other.systemsFrom;
            failUnder.putAll(other.failUnder);
            failOver.putAll(other.failOver);
            maxDrop.putAll(other.maxDrop);
            ignoreDrop.putAll(other.ignoreDrop);
            failOnRegression = other.failOnRegression;
            maxLost = other.maxLost;
            gateGroups = other.gateGroups;
            threads = other.threads;
            checkpoint = other.checkpoint;
            rows = other.rows;
            systems = other.systems;
        }

        /** Chooses the metrics by their specs, such as {@code rougeL:stem=true}. */
        public Builder metrics(String... specs) {
            metrics = List.of(specs);
            return this;
        }

        /** Reads a field from a column, or from a path such as {@code outputs[0].text}. */
        public Builder column(String field, String column) {
            columns.put(field, column);
            return this;
        }

        /** Names the encoding of text files, such as {@code windows-1252}. */
        public Builder encoding(@Nullable String name) {
            encoding = name;
            return this;
        }

        /** Names the sheet of a workbook, or the array of a JSON object, that holds the rows. */
        public Builder sheet(@Nullable String name) {
            sheet = name;
            return this;
        }

        /** Names the format of text files. Of files that are joined, it holds for those whose extension fits it best. */
        public Builder inputFormat(@Nullable InputFormat format) {
            inputFormat = format;
            return this;
        }

        /** Says what a join does with a reference that has no prediction. By default it is left out, with a warning. */
        public Builder unanswered(Unanswered choice) {
            unanswered = choice;
            return this;
        }

        /** Says how the rows of several files meet. By default by id, where they have one. */
        public Builder match(Match how) {
            match = how;
            return this;
        }

        /** Scores only the rows in which a field has this value, or another that was given for the same field. */
        public Builder where(String field, String value) {
            List<String> values = new ArrayList<>(where.getOrDefault(field, List.of()));
            values.add(value);
            where.put(field, List.copyOf(values));
            return this;
        }

        /**
         * Rewrites each prediction before any metric sees it, by these rules in order: {@code after-think}, {@code boxed},
         * {@code last-number}, {@code choice} or {@code regex:PATTERN}.
         */
        public Builder extract(String... rules) {
            extract = new Rules(List.of(rules));
            return this;
        }

        /** Rewrites each reference as {@link #extract} does each prediction. */
        public Builder extractReferences(String... rules) {
            extractReferences = new Rules(List.of(rules));
            return this;
        }

        /** Says what a bad row does. By default it fails the run. */
        public Builder onError(Action action) {
            onError = action;
            return this;
        }

        /** Also scores each combination of these fields' values. A list puts its row in a group for each item. */
        public Builder by(String... fields) {
            by = List.copyOf(new LinkedHashSet<>(List.of(fields)));
            return this;
        }

        /** Adds 95% intervals. A comparison or a ranking always has them. */
        public Builder ci(boolean wanted) {
            ci = wanted;
            return this;
        }

        /** Has intervals and tests treat the rows that share a field's value as one. By default, those that share an id. */
        public Builder cluster(@Nullable String field) {
            cluster = field;
            return this;
        }

        /** Keeps each row's scores in the report. For many rows, use a {@link RowListener} instead. */
        public Builder perRow(boolean wanted) {
            perRow = wanted;
            return this;
        }

        /** Copies these columns of the input to each row's scores. The id is always there. */
        public Builder keep(String... columns) {
            Set<String> distinct = new LinkedHashSet<>(List.of(columns));
            distinct.remove("id");
            keep = List.copyOf(distinct);
            return this;
        }

        /** Keeps the histograms and the worst rows, for {@link Format#HTML} to show. */
        public Builder html(boolean wanted) {
            html = wanted;
            return this;
        }

        /** Says what a comparison or a ranking does with a row that some system lacks. By default it fails. */
        public Builder unpaired(Action action) {
            unpaired = action;
            return this;
        }

        /** Takes the systems of a comparison or a ranking from one input, in which this field names each row's. */
        public Builder systemsFrom(@Nullable String field) {
            systemsFrom = field;
            return this;
        }

        /** Adds a gate that fails if a score, or a value such as {@code rouge1.recall}, is under a floor. */
        public Builder failUnder(String key, double floor) {
            failUnder.merge(key, finite(floor), Math::max);
            return this;
        }

        /** Adds a gate that fails if a score or a value is over a ceiling. */
        public Builder failOver(String key, double ceiling) {
            failOver.merge(key, finite(ceiling), Math::min);
            return this;
        }

        /** Adds a gate that fails if a system is worse than the baseline by more than this, significantly or not. */
        public Builder maxDrop(String key, double drop) {
            maxDrop.merge(key, drop(drop), Math::min);
            return this;
        }

        /** Adds a gate that fails if a system is significantly worse than the baseline on any metric. */
        public Builder failOnRegression(boolean wanted) {
            failOnRegression = wanted;
            return this;
        }

        /** Has {@link #failOnRegression} pass over a drop of this much or less. */
        public Builder ignoreDrop(String key, double drop) {
            ignoreDrop.merge(key, drop(drop), Math::min);
            return this;
        }

        /**
         * Adds a gate that fails if a larger share of the rows is skipped or undefined. Under {@link #failOnRegression} it
         * is a share of the rows that the baseline could score, and 0.05 by default.
         */
        public Builder maxLost(double share) {
            if (!(share >= 0 && share <= 1)) {
                throw new UsageException("the share of rows that may be lost is from 0 to 1. For 5%, write 0.05.");
            }
            maxLost = share;
            return this;
        }

        /** Has every gate hold for each group as well, with p corrected across the groups. */
        public Builder gateGroups(boolean wanted) {
            gateGroups = wanted;
            return this;
        }

        /** Sets how many threads a run may use; one for each core by default. Results do not depend on it. Not in JSON. */
        public Builder threads(int count) {
            if (count < 1) {
                throw new UsageException("threads must be 1 or more.");
            }
            threads = Math.min(count, MOST_THREADS);
            return this;
        }

        /**
         * Sets a check that a run calls before each batch and often during a long one, from any of its threads. To stop
         * the run, throw from it; the caller gets that exception. Interrupting the caller's thread stops a run too. Not in JSON.
         */
        public Builder checkpoint(Runnable check) {
            checkpoint = check;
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

        private static double finite(double threshold) {
            if (!Double.isFinite(threshold)) {
                throw new UsageException("a gate's threshold must be a finite number.");
            }
            return threshold;
        }

        private static double drop(double size) {
            if (finite(size) < 0) {
                throw new UsageException(
                        "a drop is 0 or more, whichever way the metric points. Leave out the minus sign.");
            }
            return size;
        }
    }
}
