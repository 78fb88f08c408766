package dev.assay.metrics.edit;

import dev.assay.api.Option;
import dev.assay.api.Whitespace;
import dev.assay.metrics.text.internal.Category;
import dev.assay.metrics.text.internal.PythonText;
import java.text.Normalizer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The values of the {@code normalize} option. */
enum Transcripts {
    NONE,
    /** Whisper's basic normaliser: lower case, nothing in brackets, and a space for each mark, symbol or punctuation. */
    BASIC;

    private static final Function<String, String> BASIC_REWRITE = Transcripts::basic;

    static final Option<Transcripts> OPTION = Option.choice(
                    "normalize", "basic ignores letter case, punctuation and text in brackets, as Whisper does", NONE)
            .addedLater(NONE);

    /** Returns what to apply to each text, if anything. */
    @Nullable
    Function<String, String> rewrite() {
        return this == NONE ? null : BASIC_REWRITE;
    }

    static String basic(String text) {
        String spoken = withoutSpans(withoutSpans(PythonText.lower(text), "<[", ">]", 0), "(", ")", 1);
        StringBuilder words = new StringBuilder(spoken.length());
        String plain = Normalizer.normalize(spoken, Normalizer.Form.NFKC);
        for (int i = 0; i < plain.length(); ) {
            int c = plain.codePointAt(i);
            i += Character.charCount(c);
            if (!separates(c)) {
                words.appendCodePoint(c);
            } else if (!words.isEmpty() && words.charAt(words.length() - 1) != ' ') {
                words.append(' ');
            }
        }
        return PythonText.lower(words.toString());
    }

    private static boolean separates(int c) {
        return switch (Category.of(c)) {
            case MARK, SYMBOL, PUNCTUATION -> true;
            default -> Whitespace.isSpace(c);
        };
    }

    /** A pattern would search to the end of the text again for each bracket that is never closed. */
    private static String withoutSpans(String text, String openers, String closers, int shortest) {
        StringBuilder kept = new StringBuilder(text.length());
        int open = -1;
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            kept.append(c);
            if (open < 0 && openers.indexOf(c) >= 0) {
                open = kept.length() - 1;
            } else if (open >= 0 && closers.indexOf(c) >= 0) {
                if (kept.length() - open - 2 >= shortest) {
                    kept.setLength(open);
                }
                open = -1;
            }
        }
        return kept.toString();
    }
}
