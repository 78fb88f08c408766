package dev.assay.internal.fields;

import dev.assay.spi.format.Header;
import dev.assay.spi.format.RawRow;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A column, and the steps from it to a value inside: {@code outputs[0].text}, or {@code answers[*].text} for each item.
 *
 * @param label the path with the column spelt as the file has it
 */
record ColumnPath(int column, String label, List<String> steps) {
    private static final String EACH = "*";

    static ColumnPath of(KeySet keys, int column) {
        return new ColumnPath(column, keys.names.get(column), List.of());
    }

    /** Returns what a path may mean. A column's own name may hold dots, so the longest that fits is taken. */
    static List<ColumnPath> find(KeySet keys, String path) {
        List<ColumnPath> exact = find(keys, path, true);
        return exact.isEmpty() ? find(keys, path, false) : exact;
    }

    private static List<ColumnPath> find(KeySet keys, String path, boolean exact) {
        List<ColumnPath> found = new ArrayList<>();
        for (int end = path.length(); end > 0 && found.isEmpty(); end = previousStep(path, end)) {
            String name = path.substring(0, end);
            if (exact || !name.contains(EACH)) {
                for (int column : exact ? keys.named(name) : keys.like(name)) {
                    String rest = path.substring(end);
                    found.add(new ColumnPath(column, keys.names.get(column) + rest, steps(rest)));
                }
            }
        }
        return found;
    }

    /** Returns the value, or null if the row has none there. {@code intoText} lets a step enter a list in a text. */
    @Nullable
    Object value(RawRow row, boolean intoText) {
        return follow(row.value(column), 0, intoText);
    }

    /** Returns whether the path leads to a member that is there, and is null. */
    boolean endsInNull(RawRow row) {
        int last = steps.size() - 1;
        return last >= 0
                && new ColumnPath(column, label, steps.subList(0, last)).value(row, false) instanceof Map<?, ?> object
                && object.containsKey(steps.get(last))
                && object.get(steps.get(last)) == null;
    }

    private @Nullable Object follow(@Nullable Object start, int index, boolean intoText) {
        if (index == steps.size() || start == null) {
            return start;
        }
        Object value = intoText && start instanceof String text ? Literal.parse(text) : start;
        String step = steps.get(index);
        if (step.equals(EACH)) {
            return value instanceof List<?> items ? followEach(items, index + 1, intoText) : null;
        }
        Object inner = value instanceof Map<?, ?> object
                ? member(object, step)
                : value instanceof List<?> items ? item(items, step) : null;
        return follow(inner, index + 1, intoText);
    }

    private @Nullable Object followEach(List<?> items, int index, boolean intoText) {
        List<@Nullable Object> values = new ArrayList<>();
        boolean found = items.isEmpty();
        for (Object item : items) {
            Object value = follow(item, index, intoText);
            found |= value != null;
            values.add(value);
        }
        // A misspelt step must not read as a list of blanks.
        return found ? values : null;
    }

    private static @Nullable Object member(Map<?, ?> object, String name) {
        if (object.containsKey(name)) {
            return object.get(name);
        }
        String key = Header.key(name);
        Object found = null;
        int count = 0;
        for (Map.Entry<?, ?> member : object.entrySet()) {
            if (Header.key(String.valueOf(member.getKey())).equals(key)) {
                found = member.getValue();
                count++;
            }
        }
        return count == 1 ? found : null;
    }

    private static @Nullable Object item(List<?> items, String step) {
        try {
            int index = Integer.parseInt(step);
            int place = index < 0 ? items.size() + index : index;
            return place >= 0 && place < items.size() ? items.get(place) : null;
        } catch (NumberFormatException e) {
            return null;
        }
    }

    private static int previousStep(String path, int end) {
        return Math.max(path.lastIndexOf('.', end - 1), path.lastIndexOf('[', end - 1));
    }

    private static List<String> steps(String rest) {
        List<String> steps = new ArrayList<>();
        for (String step : rest.replace("]", "").replace('[', '.').split("\\.", -1)) {
            if (!step.isEmpty()) {
                steps.add(step);
            }
        }
        return steps;
    }
}
