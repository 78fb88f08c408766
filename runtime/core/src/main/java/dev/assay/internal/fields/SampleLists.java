package dev.assay.internal.fields;

import dev.assay.api.Field;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Tells a list of samples from one value that is written as a list, such as a chat or a JSON array. */
final class SampleLists {
    private SampleLists() {}

    /** Returns the samples in a field's value, or null if it is one sample. */
    static @Nullable List<?> in(@Nullable Object value, Field<?> field, boolean isCell) {
        boolean spelled = isCell && value instanceof String;
        Object parsed = isCell && value instanceof String text && text.startsWith("[") ? Literal.parse(text) : value;
        if (!(parsed instanceof List<?> items) || Chat.isChat(items) || isLikelihood(items)) {
            return null;
        }
        // In a cell, or to a metric that reads JSON, [1, 2] may be one answer.
        boolean mayBeAnswer =
                field.name().equals(ColumnNames.PREDICTION) && (spelled || field.kind() == Field.Kind.JSON);
        boolean areTexts = items.stream().anyMatch(Objects::nonNull)
                && items.stream().allMatch(item -> item == null || item instanceof String || Chat.isChat(item));
        return areTexts || !mayBeAnswer ? items : null;
    }

    /** lm-evaluation-harness logs an option as its log-likelihood, and whether it is the greedy one. */
    private static boolean isLikelihood(List<?> items) {
        return items.size() == 2
                && String.valueOf(items.get(0)).matches("-[0-9.e-]+")
                && String.valueOf(items.get(1)).matches("(?i)true|false");
    }
}
