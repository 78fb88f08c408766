package dev.assay.internal.render;

import dev.assay.internal.table.Cell;
import java.util.function.IntPredicate;

/** Text for a terminal: its colours, if they are wanted, and the escaping of control characters. */
record Style(boolean colour) {

    /** Spells out the characters that could move a terminal's cursor or reorder its line. */
    static String printable(String text) {
        String line = text.replace("\n", "\\n");
        return spellOut(line, i -> line.charAt(i) < ' ' || isRareControl(line.charAt(i)));
    }

    /** Spells out the controls that JSON lets through. JSON reads the spelling back as the same text. */
    static String withoutRareControls(String text) {
        return spellOut(text, i -> isRareControl(text.charAt(i)));
    }

    /** Writes the characters at the chosen indexes as JSON's escapes. */
    static String spellOut(String text, IntPredicate atIndex) {
        StringBuilder safe = new StringBuilder(text.length());
        for (int i = 0; i < text.length(); i++) {
            if (atIndex.test(i)) {
                safe.append(String.format("\\u%04x", (int) text.charAt(i)));
            } else {
                safe.append(text.charAt(i));
            }
        }
        return safe.toString();
    }

    private static boolean isRareControl(char c) {
        return (c >= 0x7F && c <= 0x9F) || (c >= 0x2028 && c <= 0x202E) || (c >= 0x2066 && c <= 0x2069);
    }

    String bold(String text) {
        return paint("1", text);
    }

    String dim(String text) {
        return paint("2", text);
    }

    String in(Cell.Tone tone, String text) {
        return switch (tone) {
            case PLAIN -> text;
            case STRONG, BEST -> bold(text);
            case FAINT -> dim(text);
            case GOOD -> paint("32", text);
            case BAD -> paint("31", text);
        };
    }

    String paint(String code, String text) {
        return colour && !text.isEmpty() && !code.isEmpty() ? "\033[" + code + "m" + text + "\033[0m" : text;
    }
}
