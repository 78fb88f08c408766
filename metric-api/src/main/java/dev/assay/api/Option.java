package dev.assay.api;

import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A setting of a metric. Parsing, validation, help and the signature all derive from this one declaration.
 *
 * @param <T> the type of its value
 */
public final class Option<T> {
    private final String name;
    private final String description;
    private final String accepts;
    private final Function<String, T> parser;
    private final Function<T, String> printer;
    private final @Nullable T defaultValue;
    private final boolean inSignature;
    private final List<T> otherDefaults;
    private final @Nullable T valueBeforeAdded;

    private Option(
            String name,
            String description,
            String accepts,
            Function<String, T> parser,
            Function<T, String> printer,
            @Nullable T defaultValue,
            boolean inSignature,
            List<T> otherDefaults,
            @Nullable T valueBeforeAdded) {
        if (name.equals("as") || name.equals("rev")) {
            throw new IllegalArgumentException("the option name \"" + name + "\" belongs to the spec grammar");
        }
        this.name = Names.require(name, "option name");
        this.description = description;
        this.accepts = accepts;
        this.parser = parser;
        this.printer = printer;
        this.defaultValue = defaultValue;
        this.inSignature = inSignature;
        this.otherDefaults = otherDefaults;
        this.valueBeforeAdded = valueBeforeAdded;
    }

    /**
     * Returns an option of any type, with no default.
     *
     * @param accepts the values allowed, in a few words, for help and errors
     * @param parser throws {@link IllegalArgumentException} on any other value
     * @param printer gives text that the parser turns back into an equal value
     */
    public static <T> Option<T> of(
            String name, String description, String accepts, Function<String, T> parser, Function<T, String> printer) {
        return new Option<>(name, description, accepts, parser, printer, null, true, List.of(), null);
    }

    /** Returns an option that is {@code true} or {@code false}, with no default. */
    public static Option<Boolean> flag(String name, String description) {
        return of(name, description, "true|false", Option::parseFlag, Object::toString);
    }

    /** Returns an option that is a whole number between two bounds, both included, with no default. */
    public static Option<Integer> integer(String name, String description, int min, int max) {
        String accepts = max == Integer.MAX_VALUE ? min + " or more" : min + " to " + max;
        return of(name, description, accepts, text -> within(Integer.valueOf(text), min, max), Object::toString);
    }

    /** Returns an option that is a number between two bounds, both included, with no default. */
    public static Option<Double> number(String name, String description, double min, double max) {
        String accepts = "a number from " + print(min) + " to " + print(max);
        return of(
                name,
                description,
                accepts,
                text -> within(new BigDecimal(text).doubleValue(), min, max),
                Option::print);
    }

    /** Returns an option that is any text but the empty one, with no default. */
    public static Option<String> text(String name, String description) {
        return of(name, description, "text", Option::requireText, Object::toString);
    }

    /** Returns an option that is a constant of an enum, spelled as its {@code toString()} in lower case. */
    public static <E extends Enum<E>> Option<E> choice(String name, String description, E defaultValue) {
        Map<String, E> byName = new LinkedHashMap<>();
        for (E constant : defaultValue.getDeclaringClass().getEnumConstants()) {
            byName.put(spell(constant), constant);
        }
        return of(name, description, String.join("|", byName.keySet()), text -> choose(byName, text), Option::spell)
                .withDefault(defaultValue);
    }

    /** Returns a copy of this option with a default. */
    public Option<T> withDefault(T value) {
        return new Option<>(
                name, description, accepts, parser, printer, value, inSignature, otherDefaults, valueBeforeAdded);
    }

    /** Returns a copy of this option that the signature leaves out. It must not affect any score: a timeout, say. */
    public Option<T> outsideSignature() {
        return new Option<>(
                name, description, accepts, parser, printer, defaultValue, false, otherDefaults, valueBeforeAdded);
    }

    /**
     * Returns a copy with the other values that a spec which leaves the option out may have led to: an earlier release's
     * default, or what a {@link Preview} chose. A partial result that has one of them is reported with it.
     */
    public Option<T> withOtherDefaults(List<T> values) {
        return new Option<>(
                name,
                description,
                accepts,
                parser,
                printer,
                defaultValue,
                inSignature,
                List.copyOf(values),
                valueBeforeAdded);
    }

    /**
     * Returns a copy for an option that earlier releases of the metric lacked. A signature leaves the option out when it
     * has this value, and so their signatures keep their meaning, whatever the default is now.
     *
     * @param before the value that scores as those releases did
     */
    public Option<T> addedLater(T before) {
        return new Option<>(
                name, description, accepts, parser, printer, defaultValue, inSignature, List.of(before), before);
    }

    /** Returns what {@link #withOtherDefaults} or {@link #addedLater} was given. */
    public List<T> otherDefaults() {
        return otherDefaults;
    }

    /** Returns the value that a signature means by leaving the option out, if it was {@link #addedLater}. */
    public Optional<T> valueBeforeAdded() {
        return Optional.ofNullable(valueBeforeAdded);
    }

    /** Returns whether the signature records this option. */
    public boolean inSignature() {
        return inSignature;
    }

    /** Returns the name used in specs. */
    public String name() {
        return name;
    }

    /** Returns one line of help. */
    public String description() {
        return description;
    }

    /** Returns the values allowed, in a few words. */
    public String accepts() {
        return accepts;
    }

    /** Returns the value used when a spec gives none, if there is one. */
    public Optional<T> defaultValue() {
        return Optional.ofNullable(defaultValue);
    }

    /**
     * Returns the value that a spec's text stands for.
     *
     * @throws UsageException if the option does not accept it
     */
    public T parse(String text) {
        try {
            return parser.apply(text);
        } catch (IllegalArgumentException e) {
            throw new UsageException(name + "=" + text + " is not valid; " + name + " takes " + accepts + ".");
        }
    }

    /** Returns a value as a signature writes it. */
    public String format(T value) {
        return printer.apply(value);
    }

    private static Boolean parseFlag(String text) {
        return choose(Map.of("true", true, "false", false), text);
    }

    private static <V> V choose(Map<String, V> byName, String text) {
        V value = byName.get(text.toLowerCase(Locale.ROOT));
        if (value == null) {
            throw new IllegalArgumentException();
        }
        return value;
    }

    private static String spell(Enum<?> constant) {
        return constant.toString().toLowerCase(Locale.ROOT);
    }

    private static String requireText(String text) {
        if (text.isEmpty()) {
            throw new IllegalArgumentException();
        }
        return text;
    }

    private static <N extends Number> N within(N value, double min, double max) {
        if (value.doubleValue() < min || value.doubleValue() > max || Double.isInfinite(value.doubleValue())) {
            throw new IllegalArgumentException();
        }
        return value;
    }

    private static String print(double value) {
        return value == (long) value ? Long.toString((long) value) : Double.toString(value);
    }
}
