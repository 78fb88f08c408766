package dev.assay.api;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Reads the members of a parsed JSON object, such as {@link Model#json} returns, by their types. A member that holds null
 * counts as absent.
 *
 * <pre>{@code
 * Members config = new Members(tree, problem -> new EnvironmentException("config.json is damaged: " + problem));
 * long width = config.count("hidden_size");
 * }</pre>
 */
public final class Members {
    private final Map<?, ?> values;
    private final Function<String, ? extends RuntimeException> fault;

    /** Wraps an object. {@code fault} turns what is wrong with it, now or when it is read, into the error to throw. */
    public Members(@Nullable Object tree, Function<String, ? extends RuntimeException> fault) {
        if (!(tree instanceof Map<?, ?> object)) {
            throw fault.apply("it lacks an object where one belongs");
        }
        this.values = object;
        this.fault = fault;
    }

    /** Returns the object as it was given. */
    public Map<?, ?> values() {
        return values;
    }

    /** Returns the members' names, in order. */
    public List<String> names() {
        return values.keySet().stream().map(String::valueOf).toList();
    }

    /** Returns whether a member is there. */
    public boolean has(String name) {
        return values.get(name) != null;
    }

    /** Returns a member that may be absent. */
    public <T> Optional<T> find(String name, Class<T> type) {
        return has(name) ? Optional.of(cast(values.get(name), type, name)) : Optional.empty();
    }

    /** Returns a boolean, which is false if it is absent. */
    public boolean isTrue(String name) {
        return find(name, Boolean.class).orElse(false);
    }

    /** Returns a whole number. */
    public long count(String name) {
        return cast(values.get(name), Number.class, name).longValue();
    }

    /** Returns a string. */
    public String text(String name) {
        return cast(values.get(name), String.class, name);
    }

    /** Returns an object. */
    public Members object(String name) {
        return new Members(cast(values.get(name), Map.class, name), fault);
    }

    /** Returns an array. */
    public List<?> list(String name) {
        return cast(values.get(name), List.class, name);
    }

    /** Returns an array of whole numbers. */
    public List<Long> counts(String name) {
        return list(name).stream()
                .map(item -> cast(item, Number.class, name).longValue())
                .toList();
    }

    /** Returns an array of strings. */
    public List<String> texts(String name) {
        return list(name).stream().map(item -> cast(item, String.class, name)).toList();
    }

    /** Returns an array of objects. */
    public List<Members> objects(String name) {
        return list(name).stream().map(item -> new Members(item, fault)).toList();
    }

    private <T> T cast(@Nullable Object value, Class<T> type, String name) {
        if (!type.isInstance(value)) {
            throw fault.apply("\"" + name + "\" " + (value == null ? "is missing" : "has the wrong type"));
        }
        return type.cast(value);
    }
}
