package dev.assay.internal.extract;

import dev.assay.api.Numeral;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/**
 * The rule {@code last-number}. It passes over a margin of error, a unit's power and the digits in a name. If the last
 * number is a piece of an expression, there is no answer.
 */
final class LastNumber {
    /** How far before a line's last digit the search for numbers starts. */
    private static final int LONGEST = 1000;

    /** How far before a number its neighbours are looked at. */
    private static final int CONTEXT = 32;

    private static final String SPACE = "(?:\\h|\\\\[,;:! ]|~){0,4}+";
    private static final String STYLE = "\\\\(?:boxed|fbox|text(?:bf|it|rm)?|math(?:bf|rm)|boldsymbol|mbox)\\{";
    private static final String UNIT =
            "(?:[kcdmµn]?m|ft|in|yd|mi|s|sec|h|kg|g|L|mol|K|units?|inch(?:es)?|feet|miles?|yards?|(?:centi|kilo|milli)?met(?:er|re)s?)";

    /** A lone letter is a variable, unless it is the word "a" or "I". */
    private static final String VARIABLE = "(?<![\\p{L}'’])[a-zA-Zα-ω](?![\\p{L}'’])";

    private static final String OPERAND_ENDS = "(?:[\\d)\\]}%π]|\\bpi|" + VARIABLE + ")";
    private static final String OPERAND_STARTS =
            "(?:[\\d(√π]|\\\\(?![)\\]]|text|mathrm)|(?![aI] \\p{L})" + VARIABLE + ")";

    private static final Pattern IS_NO_ANSWER = Pattern.compile("(?:"
            // A margin of error.
            + "\\d[\\p{L}\\h%{}\\\\,$]{0,16}?(?:\\(|_\\{)?(?:±|\\\\pm|\\+/?-|plus or minus)" + SPACE
            // A unit's power. A letter that touches its number, as in 3s^2, is a variable.
            + "|(?:[\\h{/~·,]|\\d(?=\\p{L}{2}|m))" + UNIT + "\\}?(?:\\^|\\*\\*)[{(]?"
            // A name, such as CO2 or GPT-4.
            + "|(?<![\\\\\\p{L}])(?!sqrt|log|ln|sin|cos|tan|USD|EUR|Rs)(?:[a-zA-Z]{2,20}+|[A-Z]|m|[A-Z]{2,20}+-)"
            + ")\\z");

    private static final Pattern PIECE_BEFORE = Pattern.compile("(?:"
            + OPERAND_ENDS + SPACE + "(?:[-+−–/]|\\*\\*?|x|plus|minus|times|divided by|over|out of|mod)"
            + "|\\d[.,:]\\z|\\d\\z|[\\^√∛×÷±∓≤≥≠]|[\\p{L}\\d}]_(?:\\{?\\w{1,9}\\}?)?|\\d" + SPACE + "·|\\}\\{|\\]\\{|"
            + VARIABLE + "\\h?[<>]=?"
            + "|(?:hundred|thousand|illion)(?: and)?|root of|power of|[(\\[]-?[\\d.]{1,12},"
            + "|\\\\(?:[dtc]?frac|sqrt|d?binom|times|cdot|div|pm|mp|log|ln|sin|cos|tan|pi|[lg]eq?|neq?|overline|pmod)"
            + "|\\b(?:sqrt|log|ln|sin|cos|tan|exp)|[\\p{L}\\d](?=\\()"
            + ")" + SPACE + "(?:\\\\left)?[({]?" + SPACE + "(?:" + STYLE + ")?\\z");

    private static final Pattern PIECE_AFTER =
            Pattern.compile("[)}]?(?:[⁰¹²³⁴⁵⁶⁷⁸⁹]|\\^(?!\\{?\\\\(?:circ|text))|_(?!\\{\\\\pm)[\\d{]|!(?:[}$]|\\\\\\)))"
                    + "|\\}\\{|\\(|\\.?\\\\(?:overline|bar|dot)|\\.\\.\\.\\d|(?<=\\.\\d{2,20})(?:\\.\\.\\.|…)|(?![mgshlLKVWANJFCp]\\b)[a-zA-Z](?!\\p{L})"
                    + "|" + SPACE
                    + "(?:[√π]|\\\\(?:sqrt|pi|[dtc]?frac|log|ln|sin|cos|tan|alpha|beta|theta)|(?:sqrt|pi|squared|cubed|factorial|dozen|and a half)\\b"
                    + "|(?:[-+−×÷·*]|\\\\times|\\\\cdot|\\\\div|/(?! ?" + UNIT + "\\b))" + SPACE + OPERAND_STARTS
                    + "|(?:±|\\\\pm)" + SPACE + "(?![\\d.])|[<>≤≥]\\h?" + VARIABLE + "(?!>))");

    private static final Pattern NEGATIVE = Pattern.compile("(?i)(?:\\b(?:negative|minus)|[={($] ?[-−]) \\z");

    private record Found(int start, Numeral number) {}

    private LastNumber() {}

    static String of(String text) {
        for (int end = afterLastDigit(text, text.length()); end > 0; ) {
            // No number spans lines, so the pages of reasoning before its line need no search.
            int start = end;
            while (start > 0 && end - start < LONGEST && text.charAt(start - 1) != '\n') {
                start--;
            }
            List<Found> numbers = numbers(text, start, end);
            for (int i = numbers.size() - 1; i >= 0; i--) {
                if (!precedes(IS_NO_ANSWER, text, numbers.get(i).start())) {
                    return whole(text, numbers.get(i));
                }
            }
            end = afterLastDigit(text, start);
        }
        return "";
    }

    private static String whole(String text, Found found) {
        int end = found.number().end();
        boolean signed = isSign(text.charAt(found.start()));
        if (precedes(PIECE_BEFORE, text, found.start())
                || Letters.startsAt(PIECE_AFTER.matcher(text), end, text)
                // Alone, 5! is a factorial. At the end of a sentence it is a cheer.
                || (found.start() == 0 && text.startsWith("!", end))) {
            return "";
        }
        return !signed && precedes(NEGATIVE, text, found.start())
                ? "-" + found.number()
                : found.number().toString();
    }

    private static List<Found> numbers(String text, int start, int end) {
        List<Found> numbers = new ArrayList<>();
        for (int i = start; i < end; i++) {
            Numeral number = mayStart(text, i) ? Numeral.at(text, i).orElse(null) : null;
            if (number != null) {
                numbers.add(new Found(i, number));
                i = number.end() - 1;
            }
        }
        return numbers;
    }

    private static boolean mayStart(String text, int index) {
        char c = text.charAt(index);
        char before = index == 0 ? ' ' : text.charAt(index - 1);
        if (isSign(c) || c == '.') {
            // After a word, a digit or a bracket, it is a hyphen, an operator or a full stop: (a+b)-2, No.5.
            return !Character.isLowerCase(before)
                    && !Character.isUpperCase(before)
                    && !isDigit(before)
                    && ")]}%-./".indexOf(before) < 0
                    && !(before == ' ' && index > 1 && isDigit(text.charAt(index - 2)));
        }
        return isDigit(c) || c == '\\' || (Character.getType(c) == Character.CURRENCY_SYMBOL);
    }

    private static int afterLastDigit(String text, int end) {
        int after = end;
        while (after > 0 && !isDigit(text.charAt(after - 1))) {
            after--;
        }
        return after;
    }

    private static boolean precedes(Pattern pattern, String text, int start) {
        return pattern.matcher(text).region(Math.max(0, start - CONTEXT), start).find();
    }

    private static boolean isSign(char c) {
        return c == '-' || c == '+' || c == '−' || c == '–';
    }

    private static boolean isDigit(char c) {
        return (c >= '0' && c <= '9') || (c >= '¼' && c <= '¾') || (c >= '⅐' && c <= '⅞');
    }
}
