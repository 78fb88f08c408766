package dev.assay.internal.fields;

import dev.assay.api.BadRowException;
import dev.assay.api.Field;
import dev.assay.api.Message;
import dev.assay.api.Utf8Text;
import dev.assay.api.Whitespace;
import dev.assay.spi.format.UndecodedList;
import dev.assay.spi.format.support.Limits;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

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

    static Utf8Text prediction(Object value) {
        Utf8Text text =
                value instanceof Utf8Text undecoded ? undecoded : Utf8Text.of(text(value, Field.PREDICTION, "a text"));
        if (text.size() > Limits.TEXT_CHARACTERS) {
            requireWithinLimit(List.of(text), Field.PREDICTION);
        }
        return Whitespace.isBlank(text) ? Utf8Text.EMPTY : text;
    }

    /**
     * Drops the blanks that pad a row. Kept, one would be the shortest reference, and lift BLEU's brevity penalty. An empty
     * list, as SQuAD 2.0 has for a question without an answer, is one blank.
     */
    static List<Utf8Text> references(Object value) {
        Utf8Text[] all = utf8Texts(value);
        long bytes = 0;
        boolean mayBeJoined = false;
        for (Utf8Text reference : all) {
            bytes += reference.size();
            mayBeJoined |= Tags.mayBeIn(reference);
        }
        if (bytes > Limits.TEXT_CHARACTERS) {
            requireWithinLimit(List.of(all), Field.REFERENCES);
        }
        List<Utf8Text> kept = withoutBlanks(all);
        return mayBeJoined ? withoutBlanks(utf8Texts(splitAnswers(strings(kept)))) : kept;
    }

    static List<String> strings(List<Utf8Text> texts) {
        String[] strings = new String[texts.size()];
        for (int i = 0; i < strings.length; i++) {
            strings[i] = texts.get(i).toString();
        }
        return List.of(strings);
    }

    private static Utf8Text[] utf8Texts(Object value) {
        if (value instanceof Utf8Text one) {
            return new Utf8Text[] {one};
        }
        if (value instanceof UndecodedList items && items.undecoded(0) instanceof Utf8Text) {
            Utf8Text[] texts = new Utf8Text[items.size()];
            for (int i = 0; i < texts.length; i++) {
                Object item = items.undecoded(i);
                texts[i] = item instanceof Utf8Text text ? text : Utf8Text.of(item(item, Field.REFERENCES));
            }
            return texts;
        }
        List<String> strings = texts(value, Field.REFERENCES);
        Utf8Text[] texts = new Utf8Text[strings.size()];
        for (int i = 0; i < texts.length; i++) {
            texts[i] = Utf8Text.of(strings.get(i));
        }
        return texts;
    }

    private static List<Utf8Text> withoutBlanks(Utf8Text[] texts) {
        int kept = 0;
        for (Utf8Text text : texts) {
            if (!Whitespace.isBlank(text)) {
                texts[kept++] = text;
            }
        }
        return kept > 1 ? List.of(Arrays.copyOf(texts, kept)) : List.of(kept == 0 ? Utf8Text.EMPTY : texts[0]);
    }

    /** Returns references with each of fmeval's joined answers by itself. */
    private static Object splitAnswers(List<String> references) {
        List<String> answers = new ArrayList<>();
        for (String reference : references) {
            if (reference.contains(BETWEEN_ANSWERS)) {
                Stream.of(reference.split(BETWEEN_ANSWERS, -1))
                        .map(Whitespace::strip)
                        .forEach(answers::add);
            } else {
                answers.add(reference);
            }
        }
        return ColumnFinder.withinLimit(answers, ColumnNames.REFERENCES);
    }

    private static void requireWithinLimit(List<Utf8Text> texts, Field<?> field) {
        long characters =
                texts.stream().mapToLong(text -> text.toString().length()).sum();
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
        if (!(value instanceof List<?> items) || (field.name().equals(ColumnNames.REFERENCES) && Chat.isChat(items))) {
            return List.of(item(value, field));
        }
        String[] texts = new String[items.size()];
        for (int i = 0; i < texts.length; i++) {
            texts[i] = item(items.get(i), field);
        }
        return List.of(texts);
    }

    private static String item(@Nullable Object item, Field<?> field) {
        return item == null ? "" : text(item, field, "a text or a list of texts");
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
