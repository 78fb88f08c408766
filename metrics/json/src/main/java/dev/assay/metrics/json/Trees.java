package dev.assay.metrics.json;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * JSON values in a form in which {@code equals} means "equal as data": maps, lists, strings, booleans, numbers without
 * trailing zeros, and {@link Constant}s.
 */
final class Trees {
    /** JSON has only null. A row from Python or Parquet may hold the others. */
    enum Constant {
        NULL,
        NAN,
        INFINITY,
        MINUS_INFINITY
    }

    /** An array whose order does not count, as the number of times that it holds each item. */
    record Bag(Map<Object, Integer> counts) {}

    private Trees() {}

    /** Returns the tree of a value that a row holds. */
    static Object of(@Nullable Object value) {
        // Most values are leaves, and a test for a class is much faster than one for an interface.
        if (value instanceof String || value instanceof Boolean) {
            return value;
        }
        if (value instanceof Number number) {
            return number(number);
        }
        if (value instanceof Map<?, ?> map) {
            Map<String, Object> members = new LinkedHashMap<>();
            map.forEach((name, member) -> members.put(String.valueOf(name), of(member)));
            return members;
        }
        if (value instanceof List<?> list) {
            List<Object> items = new ArrayList<>(list.size());
            list.forEach(item -> items.add(of(item)));
            return items;
        }
        return value == null ? Constant.NULL : value.toString();
    }

    /** Returns a tree with each array, at any depth, as a {@link Bag}. */
    static Object unordered(Object tree) {
        if (tree instanceof Map<?, ?> map) {
            Map<Object, Object> members = new LinkedHashMap<>();
            map.forEach((name, member) -> members.put(name, unordered(member)));
            return members;
        }
        if (tree instanceof List<?> list) {
            Map<Object, Integer> counts = new LinkedHashMap<>();
            list.forEach(item -> counts.merge(unordered(item), 1, Integer::sum));
            return new Bag(counts);
        }
        return tree;
    }

    /** Returns those of some items that the others lack. An item that repeats needs as many equals. */
    static <T> List<T> without(List<T> items, List<T> others) {
        Map<T, Integer> left = new HashMap<>();
        others.forEach(other -> left.merge(other, 1, Integer::sum));
        List<T> unmatched = new ArrayList<>();
        for (T item : items) {
            if (left.merge(item, -1, Integer::sum) < 0) {
                unmatched.add(item);
            }
        }
        return unmatched;
    }

    /** Returns the harmonic mean of precision and recall over two lists of items, which is 1 if both are empty. */
    static <T> double f1(List<T> predicted, List<T> expected) {
        int items = predicted.size() + expected.size();
        return items == 0
                ? 1
                : 2.0 * (predicted.size() - without(predicted, expected).size()) / items;
    }

    /** Writes a tree that holds no {@link Bag}, for people to read. */
    static String show(Object tree) {
        if (tree instanceof Map<?, ?> map) {
            return map.entrySet().stream()
                    .map(member -> show(member.getKey()) + ": " + show(member.getValue()))
                    .collect(joining(", ", "{", "}"));
        }
        if (tree instanceof List<?> list) {
            return list.stream().map(Trees::show).collect(joining(", ", "[", "]"));
        }
        if (tree instanceof String text) {
            return '"' + new String(JsonStringEncoder.getInstance().quoteAsString(text)) + '"';
        }
        if (tree instanceof BigDecimal number && Math.abs((long) number.scale()) < 20) {
            return number.toPlainString();
        }
        return tree == Constant.NULL ? "null" : tree.toString();
    }

    private static Object number(Number number) {
        try {
            return new BigDecimal(number.toString()).stripTrailingZeros();
        } catch (NumberFormatException | ArithmeticException notDecimal) {
            double value = number.doubleValue();
            return value > 0 ? Constant.INFINITY : value < 0 ? Constant.MINUS_INFINITY : Constant.NAN;
        }
    }
}
