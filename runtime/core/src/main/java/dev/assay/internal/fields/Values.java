package dev.assay.internal.fields;

import dev.assay.api.BadRowException;
import dev.assay.api.Field;
import dev.assay.api.Message;
import dev.assay.spi.format.support.Blank;
import dev.assay.spi.format.support.Limits;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** Turns a column's value into a field's. */
final class Values {
    /** fmeval writes several right answers in one text, with this between them. */
    private static final String BETWEEN_ANSWERS = "<OR>";

    private Values() {}

    static Object convert(Object value, Field<?> field) {
        return switch (field.kind()) {
            case TEXT -> text(value, field, "a text");
            case TEXTS -> texts(value, field);
            case NUMBER -> number(value, field);
            case JSON -> value;
        };
    }

    static String prediction(Object value) {
        String text = text(value, Field.PREDICTION, "a text");
        requireWithinLimit(text.length(), Field.PREDICTION);
        return Blank.isBlank(text) ? "" : text;
    }

    /**
     * Drops the blanks that pad a row. Kept, one would be the shortest reference, and lift BLEU's brevity penalty. An empty
     * list, as SQuAD 2.0 has for a question without an answer, is one blank.
     */
    static List<String> references(Object value) {
        List<String> all = texts(value, Field.REFERENCES);
        List<String> kept = new ArrayList<>(all.size());
        long characters = 0;
        for (String reference : all) {
            characters += reference.length();
            if (!Blank.isBlank(reference)) {
                kept.add(reference);
            }
        }
        requireWithinLimit(characters, Field.REFERENCES);

        return kept.isEmpty() ? List.of("") : kept.size() == all.size() ? all : List.copyOf(kept);
    }

    /** Returns references with each of fmeval's joined answers by itself. */
    static List<String> splitAnswers(List<String> references) {
        List<String> answers = new ArrayList<>();
        for (String reference : references) {
            if (reference.contains(BETWEEN_ANSWERS)) {
                Stream.of(reference.split(BETWEEN_ANSWERS, -1))
                        .map(Blank::strip)
                        .forEach(answers::add);
            } else {
                answers.add(reference);
            }
        }
        return references(ColumnFinder.withinLimit(answers, ColumnNames.REFERENCES));
    }

    private static void requireWithinLimit(long characters, Field<?> field) {
        if (characters > Limits.TEXT_CHARACTERS) {
            throw new BadRowException(String.format(
                    Locale.ROOT,
                    "\"%s\" has %,d characters, past the limit of %,d. Split the text into shorter rows.",
                    field.name(),
                    characters,
                    Limits.TEXT_CHARACTERS));
        }
    }

    private static String text(Object value, Field<?> field, String wanted) {
        if (value instanceof CharSequence || value instanceof Number || value instanceof Boolean) {
            return value.toString();
        }
        if (Chat.isChat(value)) {
            return Chat.answer(value, field.name());
        }
        // A harness that can draw several samples writes a list even for one.
        if (value instanceof List<?> items
                && items.size() == 1
                && items.get(0) instanceof String only
                && field.name().equals(ColumnNames.PREDICTION)) {
            return only;
        }
        throw mistyped(value, field, wanted);
    }

    private static List<String> texts(Object value, Field<?> field) {
        String wanted = "a text or a list of texts";
        if (!(value instanceof List<?> items) || (field.name().equals(ColumnNames.REFERENCES) && Chat.isChat(items))) {
            return List.of(text(value, field, wanted));
        }
        String[] texts = new String[items.size()];
        for (int i = 0; i < texts.length; i++) {
            Object item = items.get(i);
            texts[i] = item == null ? "" : text(item, field, wanted);
        }
        return List.of(texts);
    }

    private static Double number(Object value, Field<?> field) {
        if (value instanceof Number number) {
            return number.doubleValue();
        }
        throw mistyped(value, field, "a number");
    }

    private static BadRowException mistyped(Object value, Field<?> field, String wanted) {
        String found = value instanceof List
                ? "a list"
                : value instanceof Map ? "an object" : value instanceof CharSequence ? "a text" : "another type";
        return new BadRowException(Message.of(
                "\"" + field.name() + "\" must be " + wanted + ", but holds " + found,
                ". Point to the right value with ",
                Message.setting("column", field.name(), "PATH"),
                value instanceof List && field.name().equals(ColumnNames.PREDICTION)
                        ? ". If these are samples of one question, give each metric an option such as samples=pass@1."
                        : "."));
    }
}
