package dev.assay.testkit;

import dev.assay.api.BadRowException;
import dev.assay.api.Descriptor;
import dev.assay.api.Field;
import dev.assay.api.Row;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A row that lets a metric read only the fields that it declares. */
final class MapRow implements Row {
    private final Set<String> declared = new HashSet<>();
    private final Map<String, ?> values;

    MapRow(Descriptor descriptor, Map<String, ?> values) {
        this.values = values;
        descriptor.optionalFields().forEach(field -> declared.add(field.name()));
        for (Field<?> field : descriptor.requiredFields()) {
            declared.add(field.name());
            if (values.get(field.name()) == null) {
                throw missing(field);
            }
        }
    }

    @Override
    public boolean has(Field<?> field) {
        if (!declared.contains(field.name())) {
            throw new AssertionError("the field \"" + field.name() + "\" is read and is not in the descriptor");
        }
        return values.get(field.name()) != null;
    }

    @Override
    @SuppressWarnings({"unchecked", "ThreadPriorityCheck"}) // Field's factories tie each kind to its type.
    public <T> T get(Field<T> field) {
        // Lets threads overtake each other even on one core, so that shared state shows.
        Thread.yield();
        Object value = values.get(field.name());
        if (!has(field) || value == null) {
            throw missing(field);
        }
        return (T)
                switch (field.kind()) {
                    case TEXT -> text(value, field);
                    case TEXTS ->
                        (value instanceof List<?> list ? list : List.of(value))
                                .stream().map(item -> text(item, field)).toList();
                    case NUMBER -> number(value, field);
                    case JSON -> value;
                };
    }

    private static String text(@Nullable Object value, Field<?> field) {
        if (value instanceof List || value instanceof Map) {
            throw new BadRowException("\"" + field.name() + "\" must hold text.");
        }
        return Objects.toString(value, "");
    }

    private static Double number(Object value, Field<?> field) {
        if (value instanceof Number number) {
            return number.doubleValue();
        }
        throw new BadRowException("\"" + field.name() + "\" must hold a number.");
    }

    private static BadRowException missing(Field<?> field) {
        return new BadRowException("the row has no \"" + field.name() + "\". Override row() to add it.");
    }
}
