package dev.assay.internal.extract;

import dev.assay.api.UsageException;
import dev.assay.internal.rows.Blank;
import java.util.function.UnaryOperator;

/** Reads the name of a rule. A rule returns the answer that a text holds, or an empty text if it finds none. */
final class Rule {
    private static final String REGEX = "regex:";
    private static final String THINK = "<think>";
    private static final String THINK_END = "</think>";
    private static final String BOXED = "\\boxed";

    private Rule() {}

    static UnaryOperator<String> named(String name) {
        if (name.startsWith(REGEX)) {
            return new UserPattern(name.substring(REGEX.length()))::firstMatch;
        }
        return switch (name) {
            case "after-think" -> Rule::afterThink;
            case "boxed" -> Rule::boxed;
            case "last-number" -> LastNumber::of;
            case "choice" -> Choice::of;
            default ->
                throw new UsageException("there is no extraction rule \"" + name
                        + "\". The rules are after-think, boxed, last-number, choice and regex:PATTERN.");
        };
    }

    /** Many chat templates put the opening tag in the prompt, so the output may have only the closing one. */
    private static String afterThink(String text) {
        int end = text.lastIndexOf(THINK_END);
        if (text.indexOf(THINK, end) >= 0) {
            return "";
        }
        return end < 0 ? text : Blank.strip(text.substring(end + THINK_END.length()));
    }

    /** A last box that is never closed was cut off, and an earlier one is not the final answer. */
    private static String boxed(String text) {
        for (int box = text.lastIndexOf(BOXED); box >= 0; box = text.lastIndexOf(BOXED, box - 1)) {
            int brace = box + BOXED.length();
            while (text.startsWith(" ", brace)) {
                brace++;
            }
            if (text.startsWith("{", brace)) {
                return Blank.strip(insideBraces(text, brace));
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
