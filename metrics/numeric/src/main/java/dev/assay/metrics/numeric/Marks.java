package dev.assay.metrics.numeric;

import dev.assay.api.Row;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads the scores that other tools write: numbers, booleans and Inspect's letters, also as the text of a cell. */
final class Marks {
    private static final int LONGEST = 400;
    private static final int MOST_LISTED = 30;
    private static final int DEEPEST_LISTED = 4;

    private Marks() {}

    /** Returns a value's number, NaN if it stands for a missing one, or null if it is no score. */
    static @Nullable Double read(Object value) {
        if (value instanceof Number number) {
            return number.doubleValue();
        }
        if (value instanceof Boolean passed) {
            return passed ? 1.0 : 0.0;
        }
        return value instanceof String text && text.length() <= LONGEST ? read(text.strip()) : null;
    }

    /** Returns a sentence that lists where a row has scores. */
    static String choices(Row row) {
        List<String> paths = new ArrayList<>();
        collect(row.columns(), "", 1, paths);
        return paths.isEmpty()
                ? "The row has no column of numbers."
                : "The columns that hold numbers are: " + String.join(", ", paths) + ".";
    }

    private static @Nullable Double read(String text) {
        return switch (text.length() == 1 ? text : text.toLowerCase(Locale.ROOT)) {
            case "C", "true" -> Double.valueOf(1);
            case "P" -> Double.valueOf(0.5);
            case "I", "N", "false" -> Double.valueOf(0);
            case "", "nan", "na", "n/a", "#n/a", "<na>", "null", "none" -> Double.valueOf(Double.NaN);
            default -> number(text);
        };
    }

    /** Not Double.parseDouble, which takes "3d" and "1f" for numbers. */
    private static @Nullable Double number(String text) {
        try {
            return new BigDecimal(text).doubleValue();
        } catch (NumberFormatException e) {
            return null;
        }
    }

    private static void collect(Map<?, ?> object, String prefix, int depth, List<String> paths) {
        object.forEach((name, value) -> {
            Double mark = value == null ? null : read(value);
            if (value instanceof Map<?, ?> inner && depth < DEEPEST_LISTED) {
                collect(inner, prefix + name + ".", depth + 1, paths);
            } else if (mark != null && !mark.isNaN() && paths.size() < MOST_LISTED) {
                paths.add(prefix + name);
            }
        });
    }
}
