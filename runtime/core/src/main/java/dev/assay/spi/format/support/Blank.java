package dev.assay.spi.format.support;

import dev.assay.api.Utf8Text;

/** Whitespace as Python has it, which takes in the no-break spaces that Java's leaves out. */
public final class Blank {
    private Blank() {}

    public static boolean isBlank(String text) {
        return contentEnd(text) == 0;
    }

    public static boolean isBlank(Utf8Text text) {
        return !endsVisibly(text) && isBlank(text.toString());
    }

    public static Utf8Text stripEnd(Utf8Text text) {
        if (endsVisibly(text)) {
            return text;
        }
        String stripped = stripEnd(text.toString());
        return stripped.length() == text.toString().length() ? text : Utf8Text.of(stripped);
    }

    public static String stripEnd(String text) {
        return text.substring(0, contentEnd(text));
    }

    public static String strip(String text) {
        int end = contentEnd(text);
        int start = 0;
        while (start < end && isSpace(text.charAt(start))) {
            start++;
        }
        return text.substring(start, end);
    }

    private static boolean endsVisibly(Utf8Text text) {
        return text.size() > 0 && !isSpace(text.lastCodePoint());
    }

    private static int contentEnd(String text) {
        int end = text.length();
        while (end > 0 && isSpace(text.charAt(end - 1))) {
            end--;
        }
        return end;
    }

    private static boolean isSpace(int c) {
        return (c <= ' ' || c >= 0x85) && (c == 0x85 || Character.isWhitespace(c) || Character.isSpaceChar(c));
    }
}
