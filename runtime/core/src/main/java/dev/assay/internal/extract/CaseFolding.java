package dev.assay.internal.extract;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;

/** Guards against a fault of RE2/J 1.8: ignoring case, it never finishes compiling nine old Cyrillic letters. */
final class CaseFolding {
    private static final int FIRST = 0x1C80;
    private static final int LAST = 0x1C88;
    private static final Pattern IGNORES_CASE = Pattern.compile("\\(\\?[msU]*i");
    private static final Pattern ESCAPE = Pattern.compile("\\\\x\\{0*([0-9a-fA-F]{1,6})\\}");

    private CaseFolding() {}

    /** Errs towards yes: it takes any hyphen for a range, and (?i) for the whole pattern's. */
    static boolean neverEnds(String pattern) {
        if (!IGNORES_CASE.matcher(pattern).find()) {
            return false;
        }
        int[] characters =
                unescaped(pattern).codePoints().filter(c -> c != '\\').toArray();
        for (int i = 0; i < characters.length; i++) {
            int low = i >= 2 && characters[i - 1] == '-' ? Math.min(characters[i - 2], characters[i]) : characters[i];
            if (low <= LAST && characters[i] >= FIRST) {
                return true;
            }
        }
        return false;
    }

    /** Decodes hexadecimal escapes. A backslash before a hyphen becomes a slash, since it may be the start of a range. */
    private static String unescaped(String pattern) {
        StringBuilder plain = new StringBuilder();
        int done = 0;
        for (Matcher escape = ESCAPE.matcher(pattern); escape.find(); done = escape.end()) {
            int code = Math.min(Integer.parseInt(escape.group(1), 16), Character.MAX_CODE_POINT);
            plain.append(pattern, done, escape.start()).appendCodePoint(code);
        }
        return plain.append(pattern, done, pattern.length()).toString().replace("\\-", "/-");
    }
}
