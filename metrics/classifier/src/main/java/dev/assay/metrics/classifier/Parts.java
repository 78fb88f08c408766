package dev.assay.metrics.classifier;

import dev.assay.api.Cancellation;
import dev.assay.metrics.text.Sentences;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToIntFunction;
import java.util.regex.Pattern;

/** Cuts texts into sentences, and a sentence that has too many tokens into smaller parts. */
final class Parts {
    /** A line that starts with a small letter goes on with the sentence before it, as in wrapped text. */
    private static final Pattern NEW_LINE = Pattern.compile("(?=\\n(?!\\h*+\\p{Ll}))");

    private static final Pattern WRAP = Pattern.compile("\\r?\\n\\h*+");
    private static final Pattern LIST_MARK = Pattern.compile("^\\s*+(?:[-*+•>]|#{1,6}|\\d{1,2}[.)])\\h++(?=\\S)");
    private static final Pattern VISIBLE = Pattern.compile("[^\\p{Z}\\p{Cc}\\p{Cf}]");

    /** A text as it was written, with the number of tokens that it has once stripped. */
    record Part(String text, int tokens) {}

    private final ToIntFunction<String> counter;
    private final int maxTokens;

    Parts(ToIntFunction<String> counter, int maxTokens) {
        this.counter = counter;
        this.maxTokens = maxTokens;
    }

    /** Unlike {@link String#isBlank}, this takes no-break and zero-width spaces for blank too. */
    static boolean isBlank(String text) {
        return !VISIBLE.matcher(text).find();
    }

    /** Returns what a prediction says. The marks of a list say nothing, and nor does a line such as "---". */
    List<Part> claims(String prediction) {
        List<Part> parts = new ArrayList<>();
        for (String line : NEW_LINE.split(prediction, -1)) {
            String unmarked = LIST_MARK.matcher(line).replaceFirst("");
            Sentences.split(WRAP.matcher(unmarked).replaceAll(" ")).forEach(sentence -> add(sentence, parts));
        }
        return parts.stream()
                .filter(part -> part.text().codePoints().anyMatch(Character::isLetterOrDigit))
                .map(part -> new Part(part.text().strip(), part.tokens()))
                .toList();
    }

    /** Returns parts that, joined, are the whole text again. */
    List<Part> whole(String text) {
        List<Part> parts = new ArrayList<>();
        for (String line : NEW_LINE.split(text, -1)) {
            Sentences.split(line).forEach(sentence -> add(sentence, parts));
        }
        return parts;
    }

    private void add(String text, List<Part> parts) {
        Cancellation.check();
        int tokens = counter.applyAsInt(text.strip());
        int characters = text.codePointCount(0, text.length());
        if (tokens <= maxTokens || characters < 2) {
            parts.add(new Part(text, tokens));
            return;
        }
        int middle = text.offsetByCodePoints(0, characters / 2);
        int space = text.lastIndexOf(' ', middle);
        int cut = space > middle / 2 ? space : middle;
        add(text.substring(0, cut), parts);
        add(text.substring(cut), parts);
    }
}
