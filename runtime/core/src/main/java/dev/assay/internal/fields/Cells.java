package dev.assay.internal.fields;

import dev.assay.api.BadRowException;
import dev.assay.api.Message;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Decides what a cell's text means, by the field that reads it. */
final class Cells {
    private static final Set<String> ID_LISTS = Set.of("ranking", "relevant");
    private static final Set<String> STRUCTURES = Set.of("ranking", "relevant", "scores", "logprobs", "probs");

    private Cells() {}

    /** Returns whether a blank cell is an empty list for a field of any shape, and not a missing value. */
    static boolean blankIsList(String field) {
        return ID_LISTS.contains(field);
    }

    /**
     * Returns the list of texts that a cell spells, or null if it is one text. Under a plural name any list counts;
     * elsewhere {@code [1, 2]} and {@code []} are more likely the text of an answer.
     */
    static @Nullable List<?> texts(String text, boolean plural, String field, String column) {
        Object value = Literal.parse(text);
        if (value instanceof List<?> items) {
            return (plural && text.stripLeading().startsWith("[")) || areTexts(items) ? items : null;
        }
        List<?> bare = value == null && plural ? BareList.parse(text) : null;
        if (bare != null) {
            return bare;
        }
        if (value == null && Literal.isBrokenList(text)) {
            throw new BadRowException(Message.of(
                    "\"" + column + "\" starts as a list of texts, but is cut short or misquoted.",
                    " Write it as JSON; if it is one text, pass ",
                    Message.setting("column", field, "[" + column + "]"),
                    "."));
        }
        return null;
    }

    static Object number(String text) {
        Object number = Literal.number(text.strip());
        return number == null ? text : number;
    }

    static Object structure(String text, String field, String column) {
        if (text.isBlank() && blankIsList(field)) {
            return List.of();
        }
        Object value = Literal.parse(text);
        value = value == null && ID_LISTS.contains(field) ? BareList.parse(text) : value;
        // One relevant id may stand alone, but "d1, d2" as one id would match nothing, in silence.
        if (value == null && STRUCTURES.contains(field) && text.chars().anyMatch(c -> "[{,;|\n".indexOf(c) >= 0)) {
            throw new BadRowException("\"" + column + "\" is not a whole list or object. Write it as JSON, such as "
                    + (field.endsWith("probs") ? "[-0.5, -1.25]." : "[\"d1\", \"d2\"]."));
        }
        return value == null ? text : value;
    }

    private static boolean areTexts(List<?> items) {
        boolean some = false;
        for (Object item : items) {
            if (item != null && !(item instanceof String)) {
                return false;
            }
            some |= item != null;
        }
        return some;
    }
}
