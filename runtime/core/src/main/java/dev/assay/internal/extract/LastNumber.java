package dev.assay.internal.extract;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The rule {@code last-number}. What it gives, {@code numeric_match} can read. */
final class LastNumber {
    /** After a word, a digit or a bracket, it is a hyphen or an operator: COVID-19, 10-15, (a+b)-2. */
    private static final String SIGN = "(?<![\\p{Lu}\\p{Ll}\\d)\\]}%-])(?<sign>[-+\u2212\u2013])(?:\\\\?\\p{Sc})?";

    /** LaTeX writes the comma between thousands in braces, or takes back the space after it. */
    private static final String COMMA = "(?:,\\\\!|\\{,}|,)";

    private static final String DECIMAL =
            "(?:(?:[1-9]\\d{0,2}(?:" + COMMA + "\\d{3}(?!\\d))++|\\d++)(?:\\.\\d++)?" + "|(?<![\\p{L}\\d.)])\\.\\d++)";

    private static final Pattern NUMBER = Pattern.compile("(?:" + SIGN + ")?"
            + "(?:\\\\[dt]?frac\\{(?<minus>-)?(?<top>" + DECIMAL + ")}\\{(?<bottom>" + DECIMAL + ")}"
            + "|(?<plain>" + DECIMAL + "(?:[eE][-+]?\\d++| ?/ ?" + DECIMAL + ")?))");

    private LastNumber() {}

    static String of(String text) {
        int end = text.length();
        while (end > 0 && (text.charAt(end - 1) < '0' || text.charAt(end - 1) > '9')) {
            end--;
        }
        if (end == 0) {
            return "";
        }
        // No number spans lines, so the pages of reasoning before its line need no search.
        Matcher number =
                NUMBER.matcher(text).region(text.lastIndexOf('\n', end - 1) + 1, Math.min(text.length(), end + 1));
        while (number.find()) {
            if (number.end() >= end) {
                return written(number).replace("{,}", ",").replace("\\!", "");
            }
        }
        return "";
    }

    private static String written(Matcher number) {
        String sign = number.group("sign") == null ? "" : number.group("sign").equals("+") ? "+" : "-";
        if (number.group("plain") != null) {
            return sign + number.group("plain");
        }
        if (number.group("minus") != null) {
            sign = sign.equals("-") ? "" : "-";
        }
        return sign + number.group("top") + "/" + number.group("bottom");
    }
}
