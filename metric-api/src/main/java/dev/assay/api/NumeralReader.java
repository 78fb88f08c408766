package dev.assay.api;

import java.math.BigDecimal;
import java.text.Normalizer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads one {@link Numeral}. A method that does not find its part leaves the position as it was. */
final class NumeralReader {
    /** BigDecimal reads digits in quadratic time. */
    private static final int MOST_CHARACTERS = 10_000;

    private static final int MOST_EXPONENT_DIGITS = 9;
    private static final String SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹";
    private static final List<String> COMMAS = List.of(",\\!", "{,}", ",");
    private static final List<String> LATEX_SPACES = List.of("\\,", "\\ ", "\\;", "\\:", "\\!", "~");
    private static final List<String> FRACTIONS = List.of("\\frac", "\\dfrac", "\\tfrac", "\\cfrac");
    private static final List<String> TIMES = List.of("\\times", "\\cdot", "×", "·", "*", "x");
    private static final List<String> STYLES =
            List.of("\\text{", "\\textbf{", "\\mathbf{", "\\mathrm{", "\\boldsymbol{", "\\boxed{", "\\fbox{");
    private static final List<String> MARKS = List.of("\\(", "\\)", "\\[", "\\]", "\\displaystyle", "*", "`");
    private static final List<String> DEGREES = List.of("°", "^\\circ", "^{\\circ}");
    private static final List<String> PERCENT = List.of("%", "\\%", "％", "percent", "per cent");
    private static final List<String> SCALES =
            List.of("hundred", "thousand", "lakh", "million", "crore", "billion", "trillion", "万", "亿");
    private static final int[] SCALE_ZEROS = {2, 3, 5, 6, 7, 9, 12, 4, 8};

    /** These are scales only after a currency: 5m is a length, and 5k may be algebra. */
    private static final List<String> SHORT_SCALES = List.of("k", "m", "bn", "b");

    private static final int[] SHORT_SCALE_ZEROS = {3, 6, 9, 9};

    private final String text;
    private final int limit;
    private int at;
    private boolean negative;
    private String currency = "";
    private String top = "";
    private String bottom = "1";

    NumeralReader(String text, int start) {
        this.text = text;
        this.at = start;
        this.limit = start + MOST_CHARACTERS;
    }

    @Nullable
    Numeral wholeText() {
        if (text.length() > MOST_CHARACTERS) {
            return null;
        }
        // Dollar signs in a pair are LaTeX's, and one alone is a currency.
        int dollar = text.indexOf('$');
        boolean formula = dollar >= 0 && text.lastIndexOf('$') > dollar;
        int braces = 0;
        while (true) {
            if (take(STYLES) >= 0) {
                braces++;
            } else if (!markup(formula)) {
                break;
            }
        }
        Numeral number = number();
        take(DEGREES);
        for (boolean stopped = false; number != null && at < text.length(); ) {
            if (braces > 0 && take('}')) {
                braces--;
            } else if (!stopped && take('.')) {
                stopped = true;
            } else if (!markup(formula)) {
                return null;
            }
        }
        return braces == 0 ? number : null;
    }

    @Nullable
    Numeral number() {
        boolean signed = sign();
        if (currency()) {
            space();
            signed = signed || sign();
        }
        boolean plus = signed && !negative;
        if (!magnitude() || isZero(bottom)) {
            return null;
        }
        if (scale()) {
            scale();
        }
        boolean percentage = word(PERCENT) >= 0;
        int end = at;
        space();
        // A dollar sign after a number closes a formula.
        if (!currency.isEmpty() || peek() == '$' || !currency() || isDigit(peek())) {
            at = end;
        }
        return at > limit
                ? null
                : new Numeral((negative ? "-" : plus ? "+" : "") + top, bottom, currency, percentage, at);
    }

    @Nullable
    Numeral decimalAlone() {
        String digits = decimal();
        return digits.isEmpty() || at > limit ? null : new Numeral(digits + exponent(), "1", "", false, at);
    }

    private boolean magnitude() {
        if (typesetFraction()) {
            return true;
        }
        top = decimal();
        if (top.isEmpty() || at > limit) {
            return false;
        }
        String power = top.equals("10") ? power() : "";
        if (!power.isEmpty()) {
            top = "1e" + power;
            return true;
        }
        String exponent = exponent();
        exponent = exponent.isEmpty() ? timesPowerOfTen() : exponent;
        top += exponent;
        if (exponent.isEmpty() && !overSlash() && top.indexOf('.') < 0) {
            mixedFraction();
        }
        return true;
    }

    /** Returns the digits, with any commas between thousands, or an empty text if there are none. */
    private String decimal() {
        int start = at;
        StringBuilder digits = new StringBuilder(digits());
        if (at > start && at - start <= 3 && text.charAt(start) != '0') {
            thousands(digits);
        }
        int point = at;
        if (take('.') || take(List.of("{.}")) >= 0) {
            String places = digits();
            if (!places.isEmpty()) {
                digits.append('.').append(places);
            } else if (point == start || (peek() != 'e' && peek() != 'E') || !isExponentAhead()) {
                at = point;
            }
        }
        return digits.toString();
    }

    /** One number keeps to commas or to spaces, so "1,000 250" is two. */
    private void thousands(StringBuilder digits) {
        int first = at;
        boolean commas = take(COMMAS) >= 0;
        at = first;
        int kept = digits.length();
        int end = at;
        // India writes 12,34,567: pairs, and then one group of three.
        boolean pairs = commas && kept <= 2;
        while (at <= limit && (commas ? take(COMMAS) >= 0 : space())) {
            String group = digits();
            if (group.length() != 3 && !(pairs && group.length() == 2)) {
                break;
            }
            digits.append(commas ? "," : "").append(group);
            if (group.length() == 3) {
                pairs = false;
                kept = digits.length();
                end = at;
            }
        }
        digits.setLength(kept);
        at = end;
    }

    private boolean isExponentAhead() {
        int start = at;
        boolean found = !exponent().isEmpty();
        at = start;
        return found;
    }

    private String exponent() {
        int start = at;
        char letter = peek();
        String power = take('e') || take('E') ? integer() : "";
        return power.isEmpty() ? backTo(start) : letter + power;
    }

    private String timesPowerOfTen() {
        int start = at;
        space();
        if (take(TIMES) < 0) {
            return backTo(start);
        }
        space();
        String power = digits().equals("10") ? power() : "";
        return power.isEmpty() ? backTo(start) : "e" + power;
    }

    /** Reads ^-3, ^{-3}, ^(-3) or ⁻³. */
    private String power() {
        int start = at;
        if (take('^')) {
            char close = take('{') ? '}' : take('(') ? ')' : 0;
            String power = integer();
            return !power.isEmpty() && (close == 0 || take(close)) ? power : backTo(start);
        }
        StringBuilder power = new StringBuilder(take('⁻') ? "-" : "");
        int first = at;
        for (; SUPERSCRIPTS.indexOf(peek()) >= 0 && at - first < MOST_EXPONENT_DIGITS; at++) {
            power.append(SUPERSCRIPTS.indexOf(peek()));
        }
        return at > first ? power.toString() : backTo(start);
    }

    private String integer() {
        int start = at;
        String sign = take('-') || take('−') ? "-" : take('+') ? "+" : "";
        String digits = digits();
        return digits.isEmpty() || digits.length() > MOST_EXPONENT_DIGITS ? backTo(start) : sign + digits;
    }

    private boolean overSlash() {
        int start = at;
        space();
        if (take('/') || take('⁄')) {
            space();
            boolean minus = take('-');
            String digits = decimal();
            if (!digits.isEmpty()) {
                negative ^= minus;
                bottom = digits;
                return true;
            }
        }
        at = start;
        return false;
    }

    /** Adds the proper fraction that follows a whole number, as in 3 1/2, 3½ or 3\frac12. */
    private void mixedFraction() {
        int start = at;
        String whole = top;
        boolean wasNegative = negative;
        boolean apart = space();
        if (apart && text.startsWith("and ", at)) {
            at += "and ".length();
        }
        boolean found = typesetFraction();
        if (!found && apart) {
            top = digits();
            found = !top.isEmpty() && overSlash();
        }
        if (found && at <= limit && negative == wasNegative && (top + bottom).indexOf('.') < 0) {
            if (value(top).compareTo(value(bottom)) < 0) {
                top = value(whole).multiply(value(bottom)).add(value(top)).toPlainString();
                return;
            }
        }
        at = start;
        top = whole;
        bottom = "1";
        negative = wasNegative;
    }

    /** Reads LaTeX's fraction of two decimals, or one character such as ½. */
    private boolean typesetFraction() {
        char c = peek();
        if ((c >= '¼' && c <= '¾') || (c >= '⅐' && c <= '⅞')) {
            String spelled = Normalizer.normalize(String.valueOf(text.charAt(at++)), Normalizer.Form.NFKD);
            top = spelled.substring(0, 1);
            bottom = spelled.substring(2);
            return true;
        }
        int start = at;
        if (take(FRACTIONS) >= 0) {
            top = argument();
            bottom = argument();
            if (!top.isEmpty() && !bottom.isEmpty()) {
                return true;
            }
        }
        at = start;
        return false;
    }

    private String argument() {
        space();
        if (!take('{')) {
            return isDigit(peek()) ? String.valueOf(text.charAt(at++)) : "";
        }
        space();
        sign();
        String digits = decimal();
        space();
        return take('}') ? digits : "";
    }

    private boolean scale() {
        int zeros = 0;
        int found = word(SCALES);
        if (found >= 0) {
            zeros = SCALE_ZEROS[found];
        } else if (!currency.isEmpty() && Character.isLetter(peek()) && (found = word(SHORT_SCALES)) >= 0) {
            zeros = SHORT_SCALE_ZEROS[found];
        }
        if (zeros > 0 && at <= limit) {
            BigDecimal scaled = value(top).scaleByPowerOfTen(zeros);
            top = Math.abs(scaled.scale()) < 30 ? scaled.toPlainString() : scaled.toString();
        }
        return zeros > 0;
    }

    /** Takes one of some words in any letter case, perhaps after a space or inside LaTeX's text. Returns its index. */
    private int word(List<String> words) {
        int start = at;
        space();
        boolean styled = take(STYLES) >= 0;
        space();
        for (int i = 0; i < words.size() && at < text.length(); i++) {
            String word = words.get(i);
            int end = at + word.length();
            if (text.regionMatches(true, at, word, 0, word.length())
                    && !(Character.isLowerCase(word.charAt(0)) && Character.isLetter(charAt(end)))
                    && (!styled || charAt(end) == '}' || charAt(end) == ' ')) {
                at = styled && charAt(end) == '}' ? end + 1 : end;
                return i;
            }
        }
        at = start;
        return -1;
    }

    private boolean sign() {
        if (take('-') || take('−') || take('–')) {
            negative = !negative;
            return true;
        }
        return take('+');
    }

    private boolean currency() {
        int symbol = peek() == '\\' ? at + 1 : at;
        if (Character.getType(charAt(symbol)) != Character.CURRENCY_SYMBOL) {
            return false;
        }
        currency = text.substring(symbol, symbol + 1);
        at = symbol + 1;
        return true;
    }

    private boolean markup(boolean formula) {
        if (Character.isWhitespace(peek())) {
            at++;
            return true;
        }
        return space() || take(MARKS) >= 0 || (formula && take('$'));
    }

    /** Takes one space of any width, but no tab or line break. */
    private boolean space() {
        char c = peek();
        if (c == ' ' || (c > '~' && Character.getType(c) == Character.SPACE_SEPARATOR)) {
            at++;
            return true;
        }
        return (c == '\\' || c == '~') && take(LATEX_SPACES) >= 0;
    }

    private String digits() {
        int start = at;
        while (at <= limit && isDigit(peek())) {
            at++;
        }
        return text.substring(start, at);
    }

    private int take(List<String> choices) {
        char next = peek();
        for (int i = 0; i < choices.size(); i++) {
            if (choices.get(i).charAt(0) == next && text.startsWith(choices.get(i), at)) {
                at += choices.get(i).length();
                return i;
            }
        }
        return -1;
    }

    private boolean take(char c) {
        if (peek() != c) {
            return false;
        }
        at++;
        return true;
    }

    private String backTo(int start) {
        at = start;
        return "";
    }

    private char peek() {
        return charAt(at);
    }

    private char charAt(int index) {
        return index < text.length() ? text.charAt(index) : 0;
    }

    private static boolean isDigit(char c) {
        return c >= '0' && c <= '9';
    }

    private static boolean isZero(String decimal) {
        return !decimal.equals("1") && value(decimal).signum() == 0;
    }

    private static BigDecimal value(String decimal) {
        return new BigDecimal(decimal.replace(",", ""));
    }
}
