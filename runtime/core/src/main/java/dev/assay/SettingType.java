package dev.assay;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.api.Message;
import dev.assay.api.UsageException;
import dev.assay.internal.extract.Rules;
import dev.assay.internal.json.Json;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The types of {@link Setting}: how a value is read from flags and from JSON, checked, and described. */
enum SettingType {
    SWITCH(false, "true or false"),
    /** A switch in a request. Its flag names the file to write. */
    OUTPUT(false, "true or false"),
    TEXT(false, "a name"),
    CHOICE(false, "a choice"),
    SHARE(false, "a share from 0 to 1"),
    WORKERS(false, "a whole number"),
    TEXTS(true, "a text, or an array of texts"),
    RULES(true, "a rule such as \"boxed\", or an array of rules"),
    PAIRS(true, "an object of texts, such as {\"prediction\": \"answer\"}"),
    CONDITIONS(true, "an object of field to a value or an array of values, such as {\"split\": \"test\"}"),
    FLOORS(true, "an object of metric to number, such as {\"bleu\": 30}"),
    CEILINGS(true, "an object of metric to number, such as {\"wer\": 0.1}"),
    DROPS(true, "an object of metric to number, such as {\"bleu\": 0.5}");

    private static final int MOST_THREADS = 1024;

    final boolean repeats;
    private final String wanted;

    SettingType(boolean repeats, String wanted) {
        this.repeats = repeats;
        this.wanted = wanted;
    }

    @Nullable
    Object usual() {
        return switch (this) {
            case SWITCH, OUTPUT -> false;
            case TEXT, CHOICE, SHARE -> null;
            case WORKERS -> Runtime.getRuntime().availableProcessors();
            case TEXTS, RULES -> List.of();
            case PAIRS, CONDITIONS, FLOORS, CEILINGS, DROPS -> Map.of();
        };
    }

    Map<String, Object> schema() {
        String scalar = "'string', 'number', 'boolean'";
        String members =
                switch (this) {
                    case SWITCH, OUTPUT -> "'type': 'boolean', 'default': false";
                    case TEXT, CHOICE -> "'type': 'string'";
                    case SHARE -> "'type': 'number', 'minimum': 0, 'maximum': 1";
                    case WORKERS -> "'type': 'integer', 'minimum': 1";
                    case TEXTS, RULES -> "'type': ['string', 'array'], 'items': {'type': 'string'}";
                    case PAIRS -> "'type': 'object', 'additionalProperties': {'type': 'string'}";
                    case CONDITIONS ->
                        "'type': 'object', 'additionalProperties': {'type': [" + scalar
                                + ", 'array'], 'items': {'type': [" + scalar + "]}}";
                    case FLOORS, CEILINGS -> "'type': 'object', 'additionalProperties': {'type': 'number'}";
                    case DROPS -> "'type': 'object', 'additionalProperties': {'type': 'number', 'minimum': 0}";
                };
        return Json.readObject(("{" + members.replace('\'', '"') + "}").getBytes(UTF_8), "a schema");
    }

    /** Checks a value as JSON has it, and returns it as a request keeps it. */
    Object read(Setting setting, Object value) {
        return switch (this) {
            case SWITCH, OUTPUT -> as(Boolean.class, value, setting);
            case TEXT -> as(String.class, value, setting);
            case CHOICE -> choice(setting, value);
            case SHARE -> share(as(Number.class, value, setting).doubleValue());
            case WORKERS -> workers(as(Number.class, value, setting).doubleValue());
            case TEXTS -> texts(setting, value);
            case RULES -> new Rules(texts(setting, value)).names();
            case PAIRS, CONDITIONS, FLOORS, CEILINGS, DROPS -> {
                Map<?, ?> members = as(Map.class, value, setting);
                Map<String, Object> pairs = new LinkedHashMap<>();
                for (Map.Entry<?, ?> member : members.entrySet()) {
                    pairs.put(String.valueOf(member.getKey()), merged(setting, null, member.getValue()));
                }
                yield Collections.unmodifiableMap(pairs);
            }
        };
    }

    /** Returns the pairs with one more. Of two thresholds for one key, the stricter stands. */
    Map<String, Object> with(Setting setting, Map<String, Object> pairs, String key, @Nullable Object value) {
        Map<String, Object> more = new LinkedHashMap<>(pairs);
        more.put(key, merged(setting, pairs.get(key), value));
        return Collections.unmodifiableMap(more);
    }

    /** Turns the words after each use of a flag into the value that JSON would have. */
    @Nullable
    Object parse(Setting setting, List<String> words) {
        return switch (this) {
            case SWITCH -> true;
            case OUTPUT -> null;
            case TEXT -> words.get(0);
            case CHOICE -> parseChoice(setting, words.get(0));
            case SHARE -> number(words.get(0));
            case WORKERS -> parseWorkers(setting, number(words.get(0)));
            case TEXTS, RULES -> words;
            case PAIRS, CONDITIONS, FLOORS, CEILINGS, DROPS -> {
                Map<String, Object> pairs = Map.of();
                for (String word : words) {
                    pairs = isThreshold() ? parseThreshold(setting, pairs, word) : parsePair(setting, pairs, word);
                }
                yield pairs;
            }
        };
    }

    /** Returns the key and the value that a message advises, if it does, as literals of JSON, Python and Java. */
    List<String> arguments(Message.Mention mention) {
        List<String> literals = new ArrayList<>();
        mention.key().ifPresent(key -> literals.add(quoted(key)));
        boolean numeric = isThreshold() || this == SHARE || this == WORKERS;
        mention.value().ifPresent(value -> literals.add(numeric ? value : quoted(value)));
        return literals;
    }

    private boolean isThreshold() {
        return this == FLOORS || this == CEILINGS || this == DROPS;
    }

    private Object merged(Setting setting, @Nullable Object earlier, @Nullable Object value) {
        if (this == PAIRS) {
            return as(String.class, value, setting);
        }
        if (this == CONDITIONS) {
            List<Object> all = new ArrayList<>(earlier instanceof List<?> list ? list : List.of());
            for (Object item : items(value)) {
                all.add(item instanceof Number || item instanceof Boolean ? item.toString() : item);
            }
            if (all.isEmpty()) {
                throw mistyped(setting);
            }
            return texts(setting, all);
        }
        double threshold = as(Number.class, value, setting).doubleValue();
        if (!Double.isFinite(threshold)) {
            throw new UsageException("a gate's threshold must be a finite number.");
        }
        if (this == DROPS && threshold < 0) {
            throw new UsageException("a drop is 0 or more, whichever way the metric points. Leave out the minus sign.");
        }
        double other = earlier instanceof Double number ? number : threshold;
        return this == FLOORS ? Math.max(threshold, other) : Math.min(threshold, other);
    }

    private Enum<?> choice(Setting setting, Object value) {
        int index = (value instanceof Enum<?> ? setting.choices : setting.choiceNames()).indexOf(value);
        if (index < 0) {
            throw mistyped(setting);
        }
        return setting.choices.get(index);
    }

    private static double share(double share) {
        if (!(share >= 0 && share <= 1)) {
            throw new UsageException("the share of rows that may be lost is from 0 to 1. For 5%, write 0.05.");
        }
        return share;
    }

    private static int workers(double count) {
        if (!(count >= 1)) {
            throw new UsageException("threads must be 1 or more.");
        }
        return (int) Math.min(count, MOST_THREADS);
    }

    private List<String> texts(Setting setting, Object value) {
        List<String> texts = new ArrayList<>();
        for (Object item : items(value)) {
            texts.add(as(String.class, item, setting));
        }
        return List.copyOf(texts);
    }

    private static List<?> items(@Nullable Object value) {
        return value instanceof List<?> list ? list : Collections.singletonList(value);
    }

    private <T> T as(Class<T> type, @Nullable Object value, Setting setting) {
        if (!type.isInstance(value)) {
            throw mistyped(setting);
        }
        return type.cast(value);
    }

    private UsageException mistyped(Setting setting) {
        return new UsageException("the request's \"" + setting.key() + "\" must be "
                + (this == CHOICE ? '"' + String.join("\" or \"", setting.choiceNames()) + '"' : wanted) + ".");
    }

    private static String parseChoice(Setting setting, String word) {
        String name = word.toLowerCase(Locale.ROOT).replace('_', '-');
        if (!setting.choiceNames().contains(name)) {
            throw new UsageException(
                    setting.flag() + " cannot be \"" + word + "\". Use " + Setting.either(setting.choiceNames()) + ".");
        }
        return name;
    }

    private static double parseWorkers(Setting setting, double count) {
        if (!(count >= 1 && count <= MOST_THREADS && count == Math.rint(count))) {
            throw new UsageException(setting.flag() + " takes a number from 1 to " + MOST_THREADS + ".");
        }
        return count;
    }

    private Map<String, Object> parsePair(Setting setting, Map<String, Object> pairs, String word) {
        String[] parts = word.split("=", 2);
        if (parts.length < 2) {
            throw new UsageException(
                    setting.flag() + " takes " + setting.label().orElseThrow() + ", as in " + setting.flag()
                            + (setting == Setting.COLUMNS ? " prediction=" : " NAME=") + word + ".");
        }
        if (this == PAIRS && pairs.containsKey(parts[0])) {
            throw new UsageException(setting.flag() + " is given twice for \"" + parts[0] + "\". Keep one"
                    + (setting == Setting.COLUMNS
                            ? "; for several references, write " + Message.setting("column", "references", "[A,B]")
                            : "")
                    + ".");
        }
        return with(setting, pairs, parts[0], parts[1]);
    }

    /** A key may hold an equals sign, and a number cannot. */
    private Map<String, Object> parseThreshold(Setting setting, Map<String, Object> pairs, String word) {
        int equals = word.lastIndexOf('=');
        double threshold = number(word.substring(equals + 1));
        if (equals <= 0 || !Double.isFinite(threshold)) {
            throw new UsageException(setting.flag() + " " + word + " is not a key and a number. Write it as "
                    + setting.flag() + (this == DROPS ? " bleu=0.5." : " bleu=30."));
        }
        return with(setting, pairs, word.substring(0, equals).strip(), threshold);
    }

    /** Returns NaN for a word that is no decimal number. */
    private static double number(String word) {
        try {
            return new BigDecimal(word.strip()).doubleValue();
        } catch (NumberFormatException e) {
            return Double.NaN;
        }
    }

    private static String quoted(String text) {
        return new String(Json.toBytes(text), UTF_8);
    }
}
