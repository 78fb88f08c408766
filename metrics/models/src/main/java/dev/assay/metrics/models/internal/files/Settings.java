package dev.assay.metrics.models.internal.files;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.jr.ob.JSON;
import dev.assay.api.AssayException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A JSON object from one of a model's files. Its errors name that file. A key that holds null counts as absent. */
public final class Settings {
    // Python writes Infinity for a tokenizer without a length limit.
    private static final JSON JACKSON = JSON.builder(JsonFactory.builder()
                    .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
                    .disable(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES)
                    .build())
            .enable(JSON.Feature.WRITE_NULL_PROPERTIES)
            .disable(JSON.Feature.FAIL_ON_DUPLICATE_MAP_KEYS, JSON.Feature.USE_DEFERRED_MAPS)
            .build();

    private final Map<String, Object> fields;
    private final Function<String, AssayException> fault;

    private Settings(Map<String, Object> fields, Function<String, AssayException> fault) {
        this.fields = fields;
        this.fault = fault;
    }

    /** Parses an object. {@code fault} turns what is wrong with it, now or on access, into the error to throw. */
    public static Settings parse(String text, Function<String, AssayException> fault) {
        return of(parseValue(text, fault), fault);
    }

    /** Parses any JSON into maps, lists, texts, numbers and flags. */
    static @Nullable Object parseValue(String text, Function<String, AssayException> fault) {
        try {
            return JACKSON.anyFrom(text);
        } catch (IOException e) {
            throw fault.apply("its JSON is not valid");
        }
    }

    @SuppressWarnings("unchecked") // The keys of a JSON object are texts.
    private static Settings of(@Nullable Object value, Function<String, AssayException> fault) {
        if (!(value instanceof Map<?, ?> object)) {
            throw fault.apply("it lacks a JSON object where one belongs");
        }
        // Jackson's empty map cannot be changed.
        return new Settings(object.isEmpty() ? new LinkedHashMap<>() : (Map<String, Object>) object, fault);
    }

    /** Returns the keys, in order. */
    public Set<String> keys() {
        return fields.keySet();
    }

    /** Returns whether a key has a value. */
    public boolean has(String key) {
        return fields.get(key) != null;
    }

    /** Returns a value of any type. */
    public @Nullable Object get(String key) {
        return fields.get(key);
    }

    /** Sets a value, which may be other settings or a list of them. */
    public Settings put(String key, @Nullable Object value) {
        fields.put(key, plain(value));
        return this;
    }

    /** Returns a text that must be there. */
    public String text(String key) {
        return typed(key, String.class, "a text");
    }

    /** Returns a text, or a default. */
    public String text(String key, String otherwise) {
        return has(key) ? text(key) : otherwise;
    }

    /** Returns a flag, or a default. */
    public boolean flag(String key, boolean otherwise) {
        return has(key) ? typed(key, Boolean.class, "true or false") : otherwise;
    }

    /** Returns a number that must be there. */
    public double number(String key) {
        return typed(key, Number.class, "a number").doubleValue();
    }

    /** Returns a number, or a default. */
    public double number(String key, double otherwise) {
        return has(key) ? number(key) : otherwise;
    }

    /** Returns a whole number above 0 that must be there. */
    public int size(String key) {
        if (!(fields.get(key) instanceof Integer size) || size < 1) {
            throw fault("\"" + key + "\" must be a whole number from 1 to " + Integer.MAX_VALUE);
        }
        return size;
    }

    /** Returns a whole number above 0, or a default. */
    public int size(String key, int otherwise) {
        return has(key) ? size(key) : otherwise;
    }

    /** Returns an array of whole numbers, none negative, that must be there. */
    public long[] counts(String key) {
        List<?> elements = typed(key, List.class, "an array");
        return elements.stream()
                .mapToLong(element -> {
                    long count =
                            element instanceof Integer || element instanceof Long ? ((Number) element).longValue() : -1;
                    if (count < 0) {
                        throw fault("\"" + key + "\" must hold whole numbers of 0 or more");
                    }
                    return count;
                })
                .toArray();
    }

    /** Returns an object, which is empty if the key is absent. */
    public Settings object(String key) {
        return of(has(key) ? typed(key, Map.class, "an object") : Map.of(), fault);
    }

    /** Returns an array, which is empty if the key is absent. */
    public List<?> list(String key) {
        return has(key) ? typed(key, List.class, "an array") : List.of();
    }

    /** Returns an array of objects, which is empty if the key is absent. */
    public List<Settings> objects(String key) {
        return list(key).stream().map(this::wrap).toList();
    }

    /** Returns a map as settings whose errors name the same file. */
    public Settings wrap(@Nullable Object map) {
        return of(map, fault);
    }

    /** Returns an error that names this object's file. */
    public AssayException fault(String problem) {
        return fault.apply(problem);
    }

    @Override
    public String toString() {
        try {
            return JACKSON.asString(fields);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private <T> T typed(String key, Class<T> type, String expected) {
        Object value = fields.get(key);
        if (value == null || !type.isInstance(value)) {
            throw fault("\"" + key + "\" must be " + expected);
        }
        return type.cast(value);
    }

    private static @Nullable Object plain(@Nullable Object value) {
        if (value instanceof List<?> elements) {
            return elements.stream().map(Settings::plain).toList();
        }
        return value instanceof Settings settings ? settings.fields : value;
    }
}
