package dev.assay.metrics.math;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the formulas and numbers in prose: those between LaTeX's delimiters, and bare stretches between words. */
final class Formulas {
    /** Where a formula lies, with its delimiters and its unit. */
    record Span(int start, int end) {}

    static final List<List<String>> DELIMITERS = List.of(
            List.of("$$", "$$"),
            List.of("\\(", "\\)"),
            List.of("\\[", "\\]"),
            List.of("\\begin{align*}", "\\end{align*}"),
            List.of("$", "$"));

    private static final Pattern UNIT =
            Pattern.compile(" ?(%|\\\\%|[a-z]{1,12}+)(?:[²³]|\\^\\d)?(?:/[a-z]{1,8}+(?:[²³]|\\^\\d)?)?");
    private static final Pattern PRONOUNCEABLE = Pattern.compile("(?i)by|at|an|(?=.*[au])(?!abc)[a-wy]{3,}+");
    private static final Set<String> WORDS_FOR_SIGNS =
            Words.setOf("times plus minus choose negative min max sec floor");
    private static final String OPERATORS = "+-−*/×·÷^=<>≤≥≠≈±";

    private final String text;
    private final List<Span> spans = new ArrayList<>();
    private int bareStart = -1;
    private int brackets;
    private int braces;

    private Formulas(String text) {
        this.text = text;
    }

    static List<Span> in(String text) {
        Formulas formulas = new Formulas(text);
        for (int i = 0; i < text.length(); ) {
            i = formulas.step(i);
        }
        formulas.endBare(text.length());
        return formulas.spans;
    }

    private int step(int i) {
        char c = text.charAt(i);
        int close = braces > 0 ? -1 : closeOfDelimited(i);
        if (close > 0) {
            endBare(i);
            int end = withUnit(close);
            spans.add(new Span(i, end));
            return end;
        }
        if (c == '\\' || Notation.isLatin(c)) {
            int end = i + 1;
            while (Notation.isLatin(charAt(end))) {
                end++;
            }
            if (c != '\\' && braces == 0 && isProse(text.substring(i, end), i, end)) {
                endBare(i);
                // The digits in COVID-19 or Step2 are part of a name.
                while (Cursor.isDigit(charAt(end)) || (charAt(end) == '-' && Cursor.isDigit(charAt(end + 1)))) {
                    end++;
                }
            } else if (bareStart < 0) {
                bareStart = i;
            }
            return c == '\\' && end == i + 1 ? Math.min(text.length(), i + 2) : end;
        }
        if (endsFormula(c, i)) {
            endBare(i);
        } else if (bareStart >= 0 || c != ' ') {
            bareStart = bareStart < 0 ? i : bareStart;
            brackets += c == '(' || c == '[' ? 1 : c == ')' || c == ']' ? -1 : 0;
            braces = Math.max(0, braces + (c == '{' ? 1 : c == '}' ? -1 : 0));
        }
        return i + 1;
    }

    private boolean endsFormula(char c, int i) {
        boolean spaceFollows = charAt(i + 1) <= ' ' || charAt(i + 1) == '*';
        return c == '\n'
                || (braces == 0
                        && ("?\"“”`#。，：→⇒".indexOf(c) >= 0
                                || Character.isIdeographic(c)
                                || (c == '.' && spaceFollows && charAt(i - 1) != '.')
                                || (",;:".indexOf(c) >= 0 && spaceFollows && brackets <= 0)
                                || (c == '>' && (charAt(i - 1) == '-' || charAt(i - 1) == '=' || charAt(i - 1) == '>'))
                                || (c == '*'
                                        && charAt(i + 1) == '*'
                                        && !Cursor.isDigit(charAt(i - 1))
                                        && charAt(i - 1) != ')'
                                        && !isVariable(i - 1))));
    }

    private boolean isProse(String letters, int start, int end) {
        // Letters that stand between spaces, with no sign before them, are in a sentence and not in a formula.
        boolean free = charAt(start - 1) <= ' ' && OPERATORS.indexOf(charAt(start - 2)) < 0;
        if (letters.length() == 1) {
            boolean article =
                    "aAI".contains(letters) && charAt(end) == ' ' && Character.isLetterOrDigit(charAt(end + 1));
            return (free && article) || "'’&".indexOf(charAt(start - 1)) >= 0 || charAt(end) == '&';
        }
        if (WORDS_FOR_SIGNS.contains(letters)) {
            boolean joinsNumbers = Cursor.isDigit(charAt(end + 1)) && (bareStart >= 0 || letters.equals("negative"));
            return !joinsNumbers && charAt(end) != '(';
        }
        if (charAt(end) == '(' || Notation.isMaths(letters)) {
            return false;
        }
        return Words.isWord(letters, charAt(end))
                || (free && PRONOUNCEABLE.matcher(letters).matches());
    }

    /** Returns the index after the delimiter that closes one at this index, or -1. */
    private int closeOfDelimited(int i) {
        char c = text.charAt(i);
        if (c != '$' && c != '\\') {
            return -1;
        }
        for (List<String> pair : DELIMITERS) {
            if (pair.get(0).length() > 1 && text.startsWith(pair.get(0), i)) {
                int close = text.indexOf(pair.get(1), i + 2);
                // A formula that never ends was cut off, and no part of it is an answer.
                return close < 0 ? text.length() : close + pair.get(1).length();
            }
        }
        if (c == '\\') {
            return -1;
        }
        // A lone dollar sign may start a price.
        int close = i + 1;
        while (close < text.length()
                && text.charAt(close) != '\n'
                && (text.charAt(close) != '$' || text.charAt(close - 1) == '\\')) {
            close++;
        }
        boolean price = Cursor.isDigit(charAt(i + 1))
                && (Cursor.isDigit(charAt(close + 1))
                        || (charAt(close - 1) == ' '
                                && Notation.isLatin(charAt(close - 2))
                                && Notation.isLatin(charAt(close - 3))));
        return charAt(close) == '$' && !price ? close + 1 : -1;
    }

    /** Trims what belongs to the sentence, and keeps the rest if it has a number or a symbol in it. */
    private void endBare(int stop) {
        int start = bareStart;
        int end = stop;
        int unclosed = brackets;
        bareStart = -1;
        brackets = 0;
        braces = 0;
        if (start < 0) {
            return;
        }
        while (start < end && isLeading(start)) {
            start++;
        }
        for (; start < end && isTrailing(end - 1, stop, unclosed); end--) {
            unclosed += charAt(end - 1) == '(' ? -1 : charAt(end - 1) == ')' ? 1 : 0;
        }
        start += unclosed > 0 && charAt(start) == '(' ? 1 : 0;
        for (int i = start; i < end; i++) {
            char c = text.charAt(i);
            if (Cursor.isDigit(c) || "\\π∞√½¼¾".indexOf(c) >= 0 || (i > start && "=+^".indexOf(c) >= 0)) {
                // What a sign joins to an earlier number's noun, as in "3 apples + 4", is only a piece.
                boolean piece = "+×÷".indexOf(charAt(start)) >= 0
                        && charAt(start + 1) == ' '
                        && !spans.isEmpty()
                        && text.lastIndexOf('=', end) < start;
                spans.add(new Span(piece ? spans.remove(spans.size() - 1).start() : start, withUnit(end)));
                return;
            }
        }
    }

    private boolean isLeading(int i) {
        char c = text.charAt(i);
        boolean bullet = "-–—•".indexOf(c) >= 0 && charAt(i + 1) == ' ';
        return bullet || " =≈*:,_|'".indexOf(c) >= 0 || (c == '>' && charAt(i - 1) != ' ');
    }

    private boolean isTrailing(int i, int stop, int unclosed) {
        char c = text.charAt(i);
        boolean beforeWord = Notation.isLatin(charAt(stop));
        return " \t\r*,.:_'(".indexOf(c) >= 0
                || (c == 'a' && charAt(i - 1) == ' ' && OPERATORS.indexOf(charAt(i - 2)) < 0)
                || (c == ')' && unclosed < 0)
                || (c == '!'
                        && !beforeWord
                        && !text.substring(0, Math.min(i, 8)).chars().allMatch(Character::isDigit))
                || ((beforeWord || charAt(stop) == '>') && "-–—/<|=".indexOf(c) >= 0);
    }

    private int withUnit(int end) {
        Matcher unit = UNIT.matcher(text);
        int after = end;
        for (int count = 0; count < 3 && unit.region(after, text.length()).lookingAt(); count++) {
            if (!unit.group(1).endsWith("%") && !Units.belongsToNumber(unit.group(1))) {
                break;
            }
            after = unit.end();
        }
        return after;
    }

    private boolean isVariable(int i) {
        return Notation.isLatin(charAt(i)) && !Notation.isLatin(charAt(i - 1));
    }

    private char charAt(int index) {
        return index >= 0 && index < text.length() ? text.charAt(index) : Cursor.END;
    }
}
