package dev.assay.internal.run;

import dev.assay.api.UsageException;
import dev.assay.internal.fields.Nearest;
import dev.assay.internal.rows.ReadOptions;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What an HTTP or Lambda request, or an {@code assay.json}, asks for.
 *
 * @param metrics the specs; none means the defaults
 * @param reading how to read a file, if one is named in place of rows
 * @param rows the inline rows, if there are any
 */
public record Request(
        List<String> metrics,
        Settings settings,
        boolean perRow,
        ReadOptions reading,
        @Nullable List<?> rows) {
    private static final List<String> MEMBERS =
            List.of("metrics", "rows", "per_row", "by", "ci", "on_error", "columns", "encoding", "sheet");

    /**
     * Reads a request. An unknown member is refused, since a misspelt one would change the result in silence.
     *
     * @param others the members that the caller reads itself
     */
    public static Request parse(Map<String, @Nullable Object> object, List<String> others) {
        List<String> known = Stream.concat(MEMBERS.stream(), others.stream()).toList();
        for (String name : object.keySet()) {
            if (!known.contains(name)) {
                throw new UsageException(
                        "the request has an unknown member \"" + name + "\"." + Nearest.suggestion(name, known));
            }
        }
        String onError = member(object, "on_error", String.class, "\"fail\" or \"skip\"");
        if (onError != null && !onError.equals("fail") && !onError.equals("skip")) {
            throw mistyped("on_error", "\"fail\" or \"skip\"");
        }
        Settings settings = new Settings(
                member(object, "by", String.class, "a field's name"),
                "skip".equals(onError),
                flag(object, "ci"),
                false,
                columns(object));
        ReadOptions reading = new ReadOptions(
                member(object, "encoding", String.class, "an encoding's name"),
                member(object, "sheet", String.class, "a sheet's name"),
                List.copyOf(settings.columns().values()));
        if (object.get("rows") != null && (reading.encoding() != null || reading.sheet() != null)) {
            throw new UsageException(
                    "\"encoding\" and \"sheet\" are for files. Leave them out of a request with \"rows\".");
        }
        return new Request(
                metrics(object.get("metrics")),
                settings,
                flag(object, "per_row"),
                reading,
                member(object, "rows", List.class, "an array of objects"));
    }

    private static List<String> metrics(@Nullable Object value) {
        List<String> specs = new ArrayList<>();
        for (Object spec : value == null ? List.of() : value instanceof List<?> list ? list : List.of(value)) {
            if (!(spec instanceof String text)) {
                throw mistyped("metrics", "an array of specs, such as [\"bleu\", \"rougeL:stem=true\"]");
            }
            specs.add(text);
        }
        return specs;
    }

    private static Map<String, String> columns(Map<String, @Nullable Object> object) {
        String wanted = "an object of field to column, such as {\"prediction\": \"answer\"}";
        Map<?, ?> given = member(object, "columns", Map.class, wanted);
        Map<String, String> columns = new LinkedHashMap<>();
        for (Map.Entry<?, ?> column : (given == null ? Map.of() : given).entrySet()) {
            if (!(column.getValue() instanceof String name)) {
                throw mistyped("columns", wanted);
            }
            columns.put(String.valueOf(column.getKey()), name);
        }
        return columns;
    }

    private static boolean flag(Map<String, @Nullable Object> object, String name) {
        return Objects.equals(member(object, name, Boolean.class, "true or false"), true);
    }

    private static <T> @Nullable T member(
            Map<String, @Nullable Object> object, String name, Class<T> type, String wanted) {
        Object value = object.get(name);
        if (value != null && !type.isInstance(value)) {
            throw mistyped(name, wanted);
        }
        return type.cast(value);
    }

    private static UsageException mistyped(String name, String wanted) {
        return new UsageException("the request's \"" + name + "\" must be " + wanted + ".");
    }
}
