package dev.assay.metrics.text.internal;

/** Lower case as Python's {@code str} has it, which Java's {@code String} does not quite. */
public final class PythonText {

    private static final int DOTTED_CAPITAL_I = 0x130;
    private static final int CAPITAL_SIGMA = 0x3A3;

    /** Punctuation that may stand inside a word, which the final sigma rule looks past. */
    private static final String WORD_PUNCTUATION =
            "'.:\u00B7\u0387\u055F\u05F4\u2018\u2019\u2024\u2027\uFE13\uFE52\uFE55\uFF07\uFF0E\uFF1A";

    private PythonText() {}

    public static String lower(String text) {
        StringBuilder lower = new StringBuilder(text.length());
        for (int i = 0; i < text.length(); ) {
            int c = text.codePointAt(i);
            if (c == DOTTED_CAPITAL_I) {
                lower.append("i\u0307");
            } else if (c == CAPITAL_SIGMA) {
                lower.append(endsWord(text, i) ? 'ς' : 'σ');
            } else {
                lower.appendCodePoint(lower(c));
            }
            i += Character.charCount(c);
        }
        return lower.toString();
    }

    /** Returns a character's lower case, or -1 for one that only {@link #lower(String)} can handle. */
    static int lowerAlone(int c) {
        return c == DOTTED_CAPITAL_I || c == CAPITAL_SIGMA ? -1 : lower(c);
    }

    private static int lower(int c) {
        // The capitals that Unicode 14 to 16 added.
        if (c == 0x1C89 || c == 0xA7C0 || c == 0xA7CC || c == 0xA7D0 || c == 0xA7D6 || c == 0xA7D8 || c == 0xA7DA) {
            return c + 1;
        }
        if (c >= 0x10570 && c <= 0x10595 && Category.of(c) == Category.LETTER) {
            return c + 0x27;
        }
        if (c >= 0x10D50 && c <= 0x10D65) {
            return c + 0x20;
        }
        return switch (c) {
            case 0x2C2F -> 0x2C5F;
            case 0xA7CB -> 0x264;
            case 0xA7DC -> 0x19B;
            default -> Character.toLowerCase(c);
        };
    }

    /** Unicode's Final_Sigma condition. Java asks a word breaker instead, and differs beside digits and hyphens. */
    private static boolean endsWord(String text, int sigma) {
        int before = sigma;
        while (before > 0 && isCaseIgnorable(text.codePointBefore(before))) {
            before -= Character.charCount(text.codePointBefore(before));
        }
        int after = sigma + 1;
        while (after < text.length() && isCaseIgnorable(text.codePointAt(after))) {
            after += Character.charCount(text.codePointAt(after));
        }
        return before > 0
                && isCased(text.codePointBefore(before))
                && !(after < text.length() && isCased(text.codePointAt(after)));
    }

    private static boolean isCased(int c) {
        return Character.isLowerCase(c) || Character.isUpperCase(c) || Character.isTitleCase(c);
    }

    private static boolean isCaseIgnorable(int c) {
        return switch (Character.getType(c)) {
            case Character.NON_SPACING_MARK,
                    Character.ENCLOSING_MARK,
                    Character.FORMAT,
                    Character.MODIFIER_LETTER,
                    Character.MODIFIER_SYMBOL -> true;
            default -> WORD_PUNCTUATION.indexOf(c) >= 0;
        };
    }
}
