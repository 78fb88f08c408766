package dev.assay.internal.fields;

import dev.assay.api.Descriptor;
import dev.assay.api.Field;
import dev.assay.api.Message;
import dev.assay.api.UsageException;
import dev.assay.spi.format.Header;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Checks what {@code --column} and a request's {@code columns} say. */
public final class ChosenColumns {
    private static final int LONGEST_PATH = 1000;
    private static final List<String> BUILT_IN =
            List.of("id", "prediction", "references", "logprobs", "probs", "prompt", "ranking", "scores", "relevant");

    private ChosenColumns() {}

    /** Refuses a field that nothing reads: were it misspelt, an alias might be scored in its place. {@code named} holds the fields that the request itself reads. */
    public static void check(Map<String, String> chosen, List<String> named, List<Descriptor> metrics) {
        List<String> known = new ArrayList<>(BUILT_IN);
        known.addAll(named);
        for (Descriptor metric : metrics) {
            for (Field<?> field : metric.requiredFields()) {
                known.add(field.name());
            }
            for (Field<?> field : metric.optionalFields()) {
                known.add(field.name());
            }
        }
        for (String field : normalise(chosen).keySet()) {
            if (!known.contains(field)) {
                throw new UsageException("a column is named for \"" + field + "\", which is no field of these metrics."
                        + " Write it as FIELD=COLUMN." + Nearest.suggestion(field, known));
            }
        }
    }

    /** Spells the built-in fields' names as metrics do. */
    public static Map<String, String> normalise(Map<String, String> chosen) {
        Map<String, String> columns = new LinkedHashMap<>();
        for (Map.Entry<String, String> column : chosen.entrySet()) {
            String key = Header.key(column.getKey());
            String field = ColumnNames.isReferences(key)
                    ? ColumnNames.REFERENCES
                    : BUILT_IN.contains(key) ? key : column.getKey();
            if (column.getValue().isBlank() || column.getValue().length() > LONGEST_PATH) {
                throw new UsageException(
                        "the column for \"" + field + "\" needs a name of 1 to " + LONGEST_PATH + " characters.");
            }
            if (columns.put(field, column.getValue()) != null) {
                throw twice(field);
            }
        }
        return columns;
    }

    private static UsageException twice(String field) {
        return new UsageException(Message.of(
                "two columns are named for \"" + field + "\". Keep one; for several references, write ",
                Message.setting("column", "references", "[A,B]"),
                "."));
    }
}
