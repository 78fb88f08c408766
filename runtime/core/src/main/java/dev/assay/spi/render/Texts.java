package dev.assay.spi.render;

import java.util.function.IntPredicate;

/** Makes users' text fit to show. */
public final class Texts {
    private Texts() {}

    /** Cuts a text to at most this many characters, and marks the cut. */
    public static String shorten(String text, int most) {
        if (text.length() <= most) {
            return text;
        }
        return text.substring(0, Character.isLowSurrogate(text.charAt(most - 1)) && most > 1 ? most - 2 : most - 1)
                + "…";
    }

    /** Returns a text that cannot be mistaken for a missing one. */
    public static String orBlank(String text) {
        return text.isEmpty() ? "(blank)" : text;
    }

    /** Spells out the characters that could move a terminal's cursor or reorder its line. */
    public static String printable(String text) {
        String line = text.replace("\n", "\\n");
        return spellOut(line, i -> line.charAt(i) < ' ' || isRareControl(line.charAt(i)));
    }

    /** Spells out the controls that JSON lets through. JSON reads the spelling back as the same text. */
    public static String withoutRareControls(String text) {
        return spellOut(text, i -> isRareControl(text.charAt(i)));
    }

    /** Writes the characters at the chosen indexes as JSON's escapes. */
    public static String spellOut(String text, IntPredicate atIndex) {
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
}
