package dev.assay.lambda;

import dev.assay.Json;
import dev.assay.api.EnvironmentException;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Typed access to a JSON object that this function wrote, or that its state machine sent. */
record Members(Map<?, ?> values) {
    boolean has(String name) {
        return values.get(name) != null;
    }

    long count(String name) {
        return as(values.get(name), Number.class, name).longValue();
    }

    String text(String name) {
        return as(values.get(name), String.class, name);
    }

    Members object(String name) {
        return new Members(as(values.get(name), Map.class, name));
    }

    List<?> list(String name) {
        return as(values.get(name), List.class, name);
    }

    List<String> texts(String name) {
        return list(name).stream().map(item -> as(item, String.class, name)).toList();
    }

    List<Members> objects(String name) {
        return list(name).stream()
                .map(item -> new Members(as(item, Map.class, name)))
                .toList();
    }

    List<String> names() {
        return values.keySet().stream().map(String::valueOf).toList();
    }

    /** Returns those of some members that are there. */
    Map<String, @Nullable Object> only(String... names) {
        Map<String, @Nullable Object> kept = new LinkedHashMap<>();
        Arrays.stream(names).filter(values::containsKey).forEach(name -> kept.put(name, values.get(name)));
        return kept;
    }

    Members objectAt(String name, int index) {
        return new Members(as(list(name).get(index), Map.class, name));
    }

    /** Returns an object as JSON, as the engine takes its stored results. */
    byte[] json(String name) {
        return Json.write(object(name).values());
    }

    private static <T> T as(@Nullable Object value, Class<T> type, String name) {
        if (!type.isInstance(value)) {
            throw new EnvironmentException("a stored file is damaged: " + name + " is missing or mistyped. Run again.");
        }
        return type.cast(value);
    }
}
