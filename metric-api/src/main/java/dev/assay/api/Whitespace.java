package dev.assay.api;

/** Whitespace as Python has it, and so the reference tools. Java's leaves out the no-break spaces and U+0085. */
public final class Whitespace {
    private Whitespace() {}

    /** Returns whether a character is whitespace. */
    public static boolean isSpace(int c) {
        if (c <= ' ') {
            return c >= 0x1C || (c >= 0x09 && c <= 0x0D);
        }
        if (c < 0x1680) {
            return c == 0x85 || c == 0xA0;
        }
        return c == 0x1680
                || (c >= 0x2000 && c <= 0x200A)
                || c == 0x2028
                || c == 0x2029
                || c == 0x202F
                || c == 0x205F
                || c == 0x3000;
    }

    /** Returns whether a text is empty or all whitespace. */
    public static boolean isBlank(String text) {
        return contentEnd(text) == 0;
    }

    /** Does the same, mostly without making a string. */
    public static boolean isBlank(Utf8Text text) {
        return text.size() == 0 || (isSpace(text.lastCodePoint()) && isBlank(text.toString()));
    }

    /** Drops the whitespace at both ends. */
    public static String strip(String text) {
        int end = contentEnd(text);
        int start = 0;
        while (start < end && isSpace(text.charAt(start))) {
            start++;
        }
        return text.substring(start, end);
    }

    /** Drops the whitespace at the end. */
    public static String stripEnd(String text) {
        return text.substring(0, contentEnd(text));
    }

    /** Does the same, mostly without making a string. */
    public static Utf8Text stripEnd(Utf8Text text) {
        return text.size() > 0 && isSpace(text.lastCodePoint()) ? Utf8Text.of(stripEnd(text.toString())) : text;
    }

    private static int contentEnd(String text) {
        int end = text.length();
        while (end > 0 && isSpace(text.charAt(end - 1))) {
            end--;
        }
        return end;
    }
}
