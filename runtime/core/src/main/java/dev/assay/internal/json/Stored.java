package dev.assay.internal.json;

import dev.assay.api.EnvironmentException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Typed access to a JSON object that Assay itself wrote, such as a shard's statistics. */
public final class Stored {
    private final Map<?, ?> members;

    public Stored(@Nullable Object tree) {
        this.members = cast(tree, Map.class, "an object");
    }

    public boolean has(String name) {
        return members.get(name) != null;
    }

    public boolean isTrue(String name) {
        return Objects.equals(members.get(name), true);
    }

    public long count(String name) {
        return cast(members.get(name), Number.class, name).longValue();
    }

    public String text(String name) {
        return cast(members.get(name), String.class, name);
    }

    public Stored object(String name) {
        return new Stored(members.get(name));
    }

    public List<?> list(String name) {
        return cast(members.get(name), List.class, name);
    }

    public List<String> texts(String name) {
        return list(name).stream().map(item -> cast(item, String.class, name)).toList();
    }

    public List<Long> counts(String name) {
        return list(name).stream()
                .map(item -> cast(item, Number.class, name).longValue())
                .toList();
    }

    public List<Stored> objects(String name) {
        return list(name).stream().map(Stored::new).toList();
    }

    public List<String> names() {
        return members.keySet().stream().map(String::valueOf).toList();
    }

    private static <T> T cast(@Nullable Object value, Class<T> type, String name) {
        if (!type.isInstance(value)) {
            throw new EnvironmentException(
                    "stored statistics are damaged: " + name + " is missing or mistyped. Run again.");
        }
        return type.cast(value);
    }
}
