package dev.assay.internal.extract;

import dev.assay.api.UsageException;
import dev.assay.api.Whitespace;
import java.util.List;
import java.util.function.UnaryOperator;

/** Reads the name of a rule. A rule returns the answer that a text holds, or an empty text if it finds none. */
final class Rule {
    static final String NONE = "none";
    static final String CHOICE = "choice";
    static final String CHOICES = "choices";

    private static final String REGEX = "regex:";
    private static final List<String> BOXES = List.of("\\boxed", "\\fbox", "\\framebox");

    private Rule() {}

    static UnaryOperator<String> named(String name) {
        if (name.startsWith(REGEX)) {
            return new UserPattern(name.substring(REGEX.length()))::firstMatch;
        }
        return switch (name) {
            case NONE -> UnaryOperator.identity();
            case "after-think" -> Reasoning::after;
            case "boxed" -> Rule::boxed;
            case "last-number" -> LastNumber::of;
            case CHOICE -> Choice::one;
            case CHOICES -> Choice::all;
            default ->
                throw new UsageException(
                        "there is no extraction rule \"" + name
                                + "\". The rules are after-think, boxed, last-number, choice, choices, regex:PATTERN and none.");
        };
    }

    /** A last box that is never closed was cut off, and an earlier one is not the final answer. */
    private static String boxed(String text) {
        for (int slash = text.lastIndexOf('\\'); slash >= 0; slash = text.lastIndexOf('\\', slash - 1)) {
            for (String box : BOXES) {
                int brace = text.startsWith(box, slash) ? slash + box.length() : text.length();
                while (text.startsWith(" ", brace)) {
                    brace++;
                }
                if (text.startsWith("{", brace)) {
                    return Whitespace.strip(insideBraces(text, brace));
                }
            }
        }
        return "";
    }

    private static String insideBraces(String text, int opening) {
        int depth = 0;
        for (int i = opening; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c == '\\') {
                // LaTeX's \{ and \} are characters, and need not pair up.
                i++;
            } else if (c == '{') {
                depth++;
            } else if (c == '}' && --depth == 0) {
                return text.substring(opening + 1, i);
            }
        }
        return "";
    }
}
