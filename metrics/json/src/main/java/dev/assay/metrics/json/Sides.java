package dev.assay.metrics.json;

import dev.assay.api.BadRowException;
import dev.assay.api.Row;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads a row's prediction and references as {@link Trees}, whether it holds them as structures, texts or chats. */
final class Sides {
    /** How Python starts to print a dict or a list, up to its first string. */
    private static final Pattern PRINTED_BY_PYTHON = Pattern.compile("[\\[{][^\"']*+'");

    private Sides() {}

    static Object prediction(Row row, Object reference, Runnable ifPython) throws InvalidJson {
        Object value = row.get(JsonMatch.PREDICTION);
        if (!(value instanceof Map || value instanceof List)) {
            return JsonText.read(row.prediction());
        }
        Optional<String> text = textOf(row);
        // Data such as a form's fields, [{"type": "text"}], looks like the parts of a message.
        if (text.isEmpty() || (hasTypedItems(value) && hasTypedItems(reference) && !startsAsStructure(text.get()))) {
            return Trees.of(value);
        }
        try {
            return JsonText.read(text.get());
        } catch (InvalidJson e) {
            // pandas saves a column of dicts to CSV as Python prints them.
            if (isReply(value)
                    || hasTextPart(value)
                    || !PRINTED_BY_PYTHON.matcher(text.get()).lookingAt()) {
                throw e;
            }
            ifPython.run();
            return Trees.of(value);
        }
    }

    static List<Object> references(Row row) {
        Object value = row.get(JsonMatch.REFERENCES);
        if (value instanceof String || isReply(value)) {
            return parse(row.references());
        }
        if (!(value instanceof List<?> items) || items.isEmpty()) {
            return List.of(Trees.of(value));
        }
        if (!row.holdsSeveral(JsonMatch.REFERENCES)) {
            return items.stream().allMatch(Sides::startsAsStructure)
                    ? parse(row.references())
                    : List.of(Trees.of(value));
        }
        if (items.stream().allMatch(item -> item == null || item instanceof String)) {
            return parse(row.references());
        }
        List<Object> references = new ArrayList<>();
        for (Object item : items) {
            if (item != null) {
                references.add(item instanceof String text ? parse(text) : Trees.of(item));
            }
        }
        // The plural name does not rule out that the list is the one answer.
        references.add(Trees.of(value));
        return references;
    }

    /** A table's cell, or a chat, is both a structure and a text. The text is what the model wrote. */
    private static Optional<String> textOf(Row row) {
        try {
            return Optional.of(row.prediction());
        } catch (BadRowException onlyAStructure) {
            return Optional.empty();
        }
    }

    private static List<Object> parse(List<String> references) {
        return references.stream().map(Sides::parse).toList();
    }

    private static Object parse(String reference) {
        try {
            return JsonText.read(reference);
        } catch (InvalidJson e) {
            throw new BadRowException("the reference is not valid JSON, as " + e.getMessage()
                    + ". Correct it; if it is an item of the array that is the answer, write that array as a text.");
        }
    }

    private static boolean isReply(@Nullable Object value) {
        return value instanceof List<?> items
                ? items.stream().anyMatch(item -> item instanceof Map && isReply(item))
                : value instanceof Map<?, ?> map && "assistant".equals(map.get("role")) && map.containsKey("content");
    }

    private static boolean hasTextPart(Object value) {
        return hasTypedItems(value)
                && ((List<?>) value)
                        .stream().anyMatch(item -> item instanceof Map<?, ?> part && part.containsKey("text"));
    }

    private static boolean hasTypedItems(Object value) {
        return value instanceof List<?> items
                && !items.isEmpty()
                && items.get(0) instanceof Map<?, ?> first
                && first.containsKey("type");
    }

    private static boolean startsAsStructure(@Nullable Object item) {
        String text = item instanceof String string ? string.stripLeading() : "";
        return text.startsWith("{") || text.startsWith("[") || text.startsWith(JsonText.FENCE);
    }
}
