package dev.assay.python;

import dev.assay.api.BadRowException;
import dev.assay.api.Field;
import dev.assay.api.Row;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A parameter of a Python function, and the field that fills it. */
record Parameter(String name, Field<?> field, boolean optional) {
    /** Reads a name, then any {@code :text} or {@code :number}, then {@code ?} if it has a default. */
    static Parameter parse(String text) {
        String name = text.split("[:?]", -1)[0];
        Field<?> field =
                switch (name) {
                    case "reference", "references" -> Field.REFERENCES;
                    case "predictions" -> Field.column("prediction");
                    case "prompt" -> Field.text(name);
                    default ->
                        text.contains(":text")
                                ? Field.text(name)
                                : text.contains(":number") ? Field.number(name) : Field.column(name);
                };
        return new Parameter(name, field, text.endsWith("?"));
    }

    @Nullable
    Object valueIn(Row row) {
        if (optional && !row.has(field)) {
            return null;
        }
        return switch (name) {
            case "prediction", "predictions" -> prediction(row);
            case "reference" -> onlyReference(row);
            default -> row.get(field);
        };
    }

    /** An object, such as a JSON answer, is passed as it is. Anything else is the text that every metric sees. */
    private Object prediction(Row row) {
        try {
            return row.prediction();
        } catch (BadRowException notText) {
            Object value = row.get(field);
            Object first = value instanceof List<?> items && !items.isEmpty() ? items.get(0) : value;
            if (first instanceof Map<?, ?> object && !object.containsKey("role")) {
                return value;
            }
            throw notText;
        }
    }

    private static String onlyReference(Row row) {
        if (row.references().size() > 1) {
            throw new BadRowException("the row has several references. Name the parameter references, to get a list.");
        }
        return row.references().get(0);
    }
}
