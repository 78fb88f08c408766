package dev.assay.metrics.models.internal.chat;

import com.hubspot.jinjava.util.HasObjectTruthValue;
import dev.assay.api.Whitespace;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntPredicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What Python does with the values in a template. A Java null is Jinja's undefined value. */
final class Python {
    /** Python's {@code None}. Jinjava has one null for this and for what is undefined. */
    static final Object NONE = new None();

    private static final class None implements HasObjectTruthValue {

        @Override
        public boolean getObjectTruthValue() {
            return false;
        }

        @Override
        public String toString() {
            return "None";
        }
    }

    private Python() {}

    static String str(@Nullable Object value) {
        return value == null ? "" : value instanceof String text ? text : write(value, false, null, "");
    }

    /** As transformers' {@code tojson}, which escapes neither HTML nor other scripts. */
    static String json(@Nullable Object value, @Nullable Number indent) {
        return write(value, true, indent == null ? null : " ".repeat(Math.min(indent.intValue(), 16)), "\n");
    }

    /** Calls a method of a text, a dictionary or a list. */
    static @Nullable Object call(Object target, String method, List<?> args) {
        Object first = args.isEmpty() || args.get(0) == NONE ? null : args.get(0);
        if (target instanceof String text) {
            return callOnText(text, method, first, args);
        } else if (target instanceof Map<?, ?> map && args.isEmpty() && !method.equals("get")) {
            return switch (method) {
                case "keys" -> new ArrayList<>(map.keySet());
                case "values" -> new ArrayList<>(map.values());
                case "items" ->
                    map.entrySet().stream()
                            .map(item -> Arrays.asList(item.getKey(), item.getValue()))
                            .toList();
                default -> throw new Unsupported("the method " + method);
            };
        } else if (target instanceof Map<?, ?> map && method.equals("get")) {
            return map.containsKey(first) ? map.get(first) : args.size() > 1 ? args.get(1) : NONE;
        } else if (target instanceof List<?> list && method.equals("get") && first instanceof Number index) {
            return index.intValue() < list.size() ? list.get(index.intValue()) : null;
        } else if (target instanceof List<?> list && method.equals("reversed")) {
            List<?> copy = new ArrayList<>(list);
            Collections.reverse(copy);
            return copy;
        }
        throw new Unsupported("the method " + method);
    }

    private static Object callOnText(String text, String method, @Nullable Object first, List<?> args) {
        List<?> choices = first instanceof List<?> several ? several : List.of(str(first));
        IntPredicate stripped =
                first == null ? Whitespace::isSpace : c -> str(first).indexOf(c) >= 0;
        return switch (method + "/" + args.size()) {
            case "strip/0", "strip/1" -> strip(text, stripped, stripped);
            case "lstrip/0", "lstrip/1" -> strip(text, stripped, c -> false);
            case "rstrip/0", "rstrip/1" -> strip(text, c -> false, stripped);
            case "startswith/1" -> choices.stream().anyMatch(start -> text.startsWith(str(start)));
            case "endswith/1" -> choices.stream().anyMatch(end -> text.endsWith(str(end)));
            case "split/1", "split/2" ->
                List.of(text.split(
                        Pattern.quote((String) Objects.requireNonNull(first)),
                        args.size() > 1 && args.get(1) instanceof Number most && most.intValue() >= 0
                                ? most.intValue() + 1
                                : -1));
            case "replace/2" -> text.replace(str(first), str(args.get(1)));
            case "join/1" -> choices.stream().map(Python::str).collect(Collectors.joining(text));
            case "upper/0" -> text.toUpperCase(Locale.ROOT);
            case "lower/0" -> text.toLowerCase(Locale.ROOT);
            default -> throw new Unsupported("the method " + method);
        };
    }

    /** Writes JSON, or else Python's {@code repr}. {@code margin} starts each line, if there is an indent. */
    private static String write(@Nullable Object value, boolean json, @Nullable String indent, String margin) {
        if (value instanceof String text) {
            return quote(text, json);
        } else if (value instanceof Boolean flag) {
            return json ? flag.toString() : flag ? "True" : "False";
        } else if (value instanceof Number || value == NONE) {
            return json && value == NONE ? "null" : value.toString();
        }
        String inner = margin + indent;
        List<String> items = new ArrayList<>();
        if (value instanceof Map<?, ?> map) {
            map.forEach((key, item) -> items.add(write(key, json, null, "") + ": " + write(item, json, indent, inner)));
        } else if (value instanceof Collection<?> list) {
            list.forEach(item -> items.add(write(item, json, indent, inner)));
        } else {
            throw new Unsupported("a value that cannot be printed");
        }
        String body = indent == null || items.isEmpty()
                ? String.join(", ", items)
                : inner + String.join("," + inner, items) + margin;
        return value instanceof Map ? "{" + body + "}" : "[" + body + "]";
    }

    private static String quote(String text, boolean json) {
        char mark = json || (text.contains("'") && !text.contains("\"")) ? '"' : '\'';
        StringBuilder quoted = new StringBuilder().append(mark);
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            int escape = (json ? "\\\n\r\t\b\f" : "\\\n\r\t").indexOf(c);
            if (c == mark || escape >= 0) {
                quoted.append('\\').append(c == mark ? c : "\\nrtbf".charAt(escape));
            } else if (c < ' ') {
                quoted.append(json ? "\\u00" : "\\x").append(HexFormat.of().toHexDigits((byte) c));
            } else {
                quoted.append(c);
            }
        }
        return quoted.append(mark).toString();
    }

    /** Drops the characters that match at each end of a text. */
    private static String strip(String text, IntPredicate atStart, IntPredicate atEnd) {
        int start = 0;
        int end = text.length();
        while (start < end && atStart.test(text.charAt(start))) {
            start++;
        }
        while (start < end && atEnd.test(text.charAt(end - 1))) {
            end--;
        }
        return text.substring(start, end);
    }
}
