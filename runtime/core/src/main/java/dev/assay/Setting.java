package dev.assay;

import static dev.assay.SettingType.CEILINGS;
import static dev.assay.SettingType.CHOICE;
import static dev.assay.SettingType.CONDITIONS;
import static dev.assay.SettingType.DROPS;
import static dev.assay.SettingType.FLOORS;
import static dev.assay.SettingType.OUTPUT;
import static dev.assay.SettingType.PAIRS;
import static dev.assay.SettingType.RULES;
import static dev.assay.SettingType.SHARE;
import static dev.assay.SettingType.SWITCH;
import static dev.assay.SettingType.TEXT;
import static dev.assay.SettingType.TEXTS;
import static dev.assay.SettingType.WORKERS;

import dev.assay.api.Message;
import dev.assay.api.UsageException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The table of a {@link Request}'s settings. The command line's flags, the members of a request in JSON, their JSON Schema
 * and Python's keywords all follow from it.
 */
public enum Setting {
    // Each line has the scope, the type, the flag with a word for its value, the help, and for a choice its default.
    METRICS(
            Scope.ROW,
            TEXTS,
            "-m --metric SPEC",
            "Metrics with their options, such as bleu,rougeL:stem=true or mrr@10. Without this, the rows' fields decide."),
    COLUMNS(
            Scope.ROW,
            PAIRS,
            "--column FIELD=NAME",
            "Where a field is. A path such as outputs[0].text reaches into nested JSON."),
    ENCODING(
            Scope.FILE,
            TEXT,
            "--encoding NAME",
            "The encoding of text files that are not Unicode, such as windows-1252."),
    SHEET(
            Scope.FILE,
            TEXT,
            "--sheet NAME",
            "Which sheet of a workbook, or which array of a JSON object, if several hold rows."),
    INPUT_FORMAT(
            Scope.FILE,
            "--input-format FORMAT",
            "The format of text files, if Assay cannot tell",
            Request.InputFormat.values(),
            null),
    MATCH(Scope.ROW, "--match HOW", "How the rows of several files meet", Request.Match.values(), Request.Match.AUTO),
    UNANSWERED(
            Scope.ROW,
            "--unanswered ACTION",
            "What a question without a prediction does",
            Request.Unanswered.values(),
            Request.Unanswered.FAIL),
    EXTRACT(
            Scope.ROW,
            RULES,
            "--extract RULE",
            "Score only the answer in each prediction: after-think, boxed, last-number, choice, choices or regex:PATTERN; none keeps reasoning too. Several rules apply in order."),
    EXTRACT_REFERENCES(Scope.ROW, RULES, "--extract-references RULE", "The same rules, for each reference."),
    THREADS(
            Scope.ROW,
            WORKERS,
            "--threads N",
            "Workers; one for each core by default. The report is the same for any number.",
            Reach.OWN_MACHINE),
    WHERE(
            Scope.SELECTION,
            CONDITIONS,
            "--where FIELD=VALUE",
            "Score only the rows that have this value. Several values for one field mean any of them."),
    ON_ERROR(Scope.SELECTION, "--on-error ACTION", "What a bad row does", Request.Action.values(), Request.Action.FAIL),
    HUMAN(
            Scope.AGREEMENT,
            TEXT,
            "--human FIELD",
            "Where people's labels are, to measure agreement with: numbers, or true and false. A row may have none."),
    SYSTEMS_FROM(
            Scope.SYSTEM_FIELD,
            TEXT,
            "--systems-from FIELD",
            "Take all the systems from one input, in which this field names each row's."),
    MODELS(
            Scope.SYSTEMS,
            PAIRS,
            "--models NAME=MODEL",
            "Take each model as a system that scores one input, for perplexity or bits_per_byte."),
    UNPAIRED(
            Scope.SYSTEMS,
            "--unpaired ACTION",
            "What a row that some system lacks does",
            Request.Action.values(),
            Request.Action.FAIL),
    BY(Scope.REPORT, TEXTS, "--by FIELD", "Also score each value of a field, or each combination of several."),
    CI(Scope.REPORT, SWITCH, "--ci", "Add 95% intervals, which are seeded. Compare and rank always have them."),
    CLUSTER(
            Scope.ANY_REPORT,
            TEXT,
            "--cluster FIELD",
            "Have intervals and tests treat rows that share a value as one. By default, rows that share an id."),
    HTML(Scope.ANY_REPORT, OUTPUT, "--html OUT", "One self-contained page, with the input's rows.", Reach.OWN_MACHINE),
    PER_ROW(
            Scope.ROW_OUTPUT,
            OUTPUT,
            "--rows OUT",
            "Each row's scores; of several systems, a line for each row and system, with its difference from the first system's."),
    KEEP(Scope.ROW_OUTPUT, TEXTS, "--keep FIELD", "Copy a column of the input to each row's scores."),
    FAIL_UNDER(
            Scope.REPORT,
            FLOORS,
            "--fail-under KEY=X",
            "Fail if a score, or a value such as rouge1.recall, is under this."),
    FAIL_OVER(Scope.REPORT, CEILINGS, "--fail-over KEY=X", "Fail if a score or a value is over this."),
    MAX_LOST(
            Scope.REPORT,
            SHARE,
            "--max-lost SHARE",
            "Fail if a larger share of the rows, such as 0.05, is skipped or undefined."),
    FAIL_ON_REGRESSION(
            Scope.BASELINE, SWITCH, "--fail-on-regression", "Fail if any system is significantly worse on any metric."),
    IGNORE_DROP(Scope.BASELINE, DROPS, "--ignore-drop KEY=X", "Count a drop of this much or less as no regression."),
    MAX_DROP(
            Scope.BASELINE,
            DROPS,
            "--max-drop KEY=X",
            "Fail if a system is worse by more than this, significantly or not."),
    GATE_GROUPS(Scope.REPORT, SWITCH, "--gate-groups", "Make every gate hold for each group as well.");

    /** What a setting bears on, which decides the commands that take it. */
    enum Scope {
        FILE("score", "compare", "rank", "agree", "explain"),
        ROW("score", "compare", "rank", "agree", "explain"),
        SELECTION("score", "compare", "rank", "agree", "explain"),
        ANY_REPORT("score", "compare", "rank", "agree"),
        REPORT("score", "compare", "rank"),
        AGREEMENT("agree"),
        SYSTEM_FIELD("compare", "rank", "agree"),
        SYSTEMS("compare", "rank"),
        BASELINE("compare"),
        ROW_OUTPUT("score", "compare", "rank", "agree");

        @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
        private final List<String> commands;

        Scope(String... commands) {
            this.commands = List.of(commands);
        }
    }

    /** Who may give a setting. */
    private enum Reach {
        ANY_REQUEST,
        /** Not a request in JSON, which may come from someone else. */
        OWN_MACHINE
    }

    final Scope scope;
    final SettingType type;
    private final String synopsis;
    private final String help;
    private final Reach reach;

    @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
    final List<Enum<?>> choices;

    private final @Nullable Enum<?> usualChoice;

    Setting(Scope scope, SettingType type, String synopsis, String help) {
        this(scope, type, synopsis, help, Reach.ANY_REQUEST);
    }

    Setting(Scope scope, SettingType type, String synopsis, String help, Reach reach) {
        this(scope, type, synopsis, help, reach, List.of(), null);
    }

    <E extends Enum<E>> Setting(Scope scope, String synopsis, String help, E[] choices, @Nullable E usual) {
        this(scope, CHOICE, synopsis, help, Reach.ANY_REQUEST, List.<Enum<?>>of(choices), usual);
    }

    Setting(
            Scope scope,
            SettingType type,
            String synopsis,
            String help,
            Reach reach,
            List<Enum<?>> choices,
            @Nullable Enum<?> usualChoice) {
        this.scope = scope;
        this.type = type;
        this.synopsis = synopsis;
        this.help = help;
        this.reach = reach;
        this.choices = choices;
        this.usualChoice = usualChoice;
    }

    /** Returns the setting that a message names, unless that is a flag of the command line alone. */
    public static Optional<Setting> of(Message.Mention mention) {
        for (Setting setting : values()) {
            if (setting.flags().contains("--" + mention.name())) {
                return Optional.of(setting);
            }
        }
        return Optional.empty();
    }

    /** Returns its name as a JSON member and a Python keyword. */
    public String key() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** Returns its flags. The last is the long one. */
    public List<String> flags() {
        List<String> words = List.of(synopsis.split(" ", -1));
        return type == SWITCH ? words : words.subList(0, words.size() - 1);
    }

    /** Returns the word that stands for the flag's value, unless the flag takes none. */
    public Optional<String> label() {
        return type == SWITCH ? Optional.empty() : Optional.of(synopsis.substring(synopsis.lastIndexOf(' ') + 1));
    }

    /** Returns what it does, with any choices and their default. */
    public String help() {
        List<String> names = new ArrayList<>();
        for (Enum<?> choice : choices) {
            names.add(nameOf(choice) + (choice.equals(usualChoice) ? " (the default)" : ""));
        }
        return names.isEmpty() ? help : help + ": " + either(names) + ".";
    }

    /** Returns the names of the commands that take it. */
    public List<String> commands() {
        return scope.commands;
    }

    /** Returns whether its flag may be given several times. */
    public boolean repeats() {
        return type.repeats;
    }

    /** Returns whether a request in JSON may have it. The others are for the machine's owner to choose. */
    public boolean inJson() {
        return reach == Reach.ANY_REQUEST;
    }

    /** Returns whether it bears on one row's score, rather than on which rows count or what a report has. */
    public boolean shapesRowScores() {
        return scope == Scope.FILE || scope == Scope.ROW;
    }

    /**
     * Reads what a command line gave after each use of the flag, as a value for {@link Request.Builder#set}. If the flag
     * names a file to write, that is the command's business, and the value is null.
     *
     * @throws UsageException if the words are not of the setting's type
     */
    public @Nullable Object parse(List<String> words) {
        return type.parse(this, words);
    }

    /** Returns the JSON Schema of its value. */
    public Map<String, Object> schema() {
        Map<String, Object> schema = new LinkedHashMap<>(type.schema());
        if (!choices.isEmpty()) {
            schema.put("enum", choiceNames());
        }
        if (usualChoice != null) {
            schema.put("default", nameOf(usualChoice));
        }
        schema.put("description", help());
        return schema;
    }

    /** Returns the value that a message advises for this setting, as JSON and Python write it. */
    public Optional<String> literal(Message.Mention mention) {
        List<String> arguments = type.arguments(mention);
        if (arguments.size() == 2) {
            return Optional.of("{" + arguments.get(0) + ": " + arguments.get(1) + "}");
        }
        return arguments.stream().findFirst();
    }

    /** Returns the value that holds if none is given. */
    @Nullable
    Object usual() {
        return type == CHOICE ? usualChoice : type.usual();
    }

    String flag() {
        return flags().get(flags().size() - 1);
    }

    /** Returns the name of its method in {@link Request.Builder}. */
    String method() {
        StringBuilder method = new StringBuilder();
        for (String word : key().split("_", -1)) {
            method.append(method.isEmpty() ? word : Character.toUpperCase(word.charAt(0)) + word.substring(1));
        }
        return this == COLUMNS ? "column" : method.toString();
    }

    List<String> choiceNames() {
        List<String> names = new ArrayList<>();
        for (Enum<?> choice : choices) {
            names.add(nameOf(choice));
        }
        return names;
    }

    /** Returns "a, b or c". */
    static String either(List<String> names) {
        int last = names.size() - 1;
        return String.join(", ", names.subList(0, last)) + " or " + names.get(last);
    }

    private static String nameOf(Enum<?> choice) {
        return choice.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
