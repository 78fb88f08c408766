package dev.assay.internal.fields;

import dev.assay.api.BadRowException;
import dev.assay.spi.format.Numeral;
import dev.assay.spi.format.support.JsonValues;
import dev.assay.spi.format.support.Limits;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads a list or an object that was written into a cell as JSON, or as Python or NumPy prints it. */
public final class Literal {
    private static final Pattern NUMBER = Pattern.compile("-?(0|[1-9][0-9]*+)(\\.[0-9]*+)?([eE][-+]?[0-9]++)?");

    /** The text is no literal. Most cells are not, so this carries no stack trace. */
    private static final class Mismatch extends Exception {
        private static final long serialVersionUID = 1L;

        Mismatch() {
            super(null, null, false, false);
        }
    }

    private final String text;
    private int position;
    private int values;

    private Literal(String text) {
        this.text = text;
    }

    /**
     * Returns the list or map that the whole text spells, or null if it spells none.
     *
     * @throws BadRowException past a limit
     */
    public static @Nullable Object parse(String text) {
        Literal literal = new Literal(text);
        if ("[({".indexOf(literal.peek()) < 0) {
            return null;
        }
        try {
            Object value = literal.value(1);
            literal.peek();
            return literal.position == text.length() ? value : null;
        } catch (Mismatch e) {
            return null;
        }
    }

    /** Returns whether a text that is no literal was plainly meant as a list of texts: it is cut short or misquoted. */
    public static boolean isBrokenList(String text) {
        Literal literal = new Literal(text);
        if (!literal.accept('[')) {
            return false;
        }
        String end = text.stripTrailing();
        boolean closed =
                end.length() > 2 && end.endsWith("]") && "'\"\u2019\u201D".indexOf(end.charAt(end.length() - 2)) >= 0;
        if (!isQuote(literal.peek())) {
            // An editor has curled the quotes.
            return closed && "\u2018\u2019\u201C\u201D".indexOf(literal.peek()) >= 0;
        }
        try {
            literal.items(']', 1);
            return false;
        } catch (Mismatch e) {
            return closed || literal.position >= end.length();
        }
    }

    /** Returns the number that the whole text spells, or null. */
    public static @Nullable Numeral number(String text) {
        return NUMBER.matcher(text).matches() ? new Numeral(text) : null;
    }

    private @Nullable Object value(int depth) throws Mismatch {
        if (++values > Limits.ROW_VALUES) {
            throw new BadRowException(Limits.TOO_MANY_VALUES);
        }
        char first = peek();
        if (isQuote(first)) {
            return string();
        }
        if (depth > JsonValues.MAX_NESTING
                && (first == '[' || first == '(' || first == '{' || first == 'a' || first == 'n')) {
            throw new BadRowException("a cell is nested deeper than the limit of " + JsonValues.MAX_NESTING + ".");
        }
        if (accept('[')) {
            return items(']', depth);
        }
        if (accept('(')) {
            return items(')', depth);
        }
        return accept('{') ? braces(depth) : word(depth);
    }

    private List<@Nullable Object> items(char close, int depth) throws Mismatch {
        List<@Nullable Object> items = new ArrayList<>();
        boolean commas = false;
        boolean spaces = false;
        while (!accept(close)) {
            items.add(value(depth + 1));
            int end = position;
            if (accept(',')) {
                commas = true;
            } else if (peek() != close) {
                // NumPy puts only spaces between items.
                require(position > end && close == ']');
                spaces = true;
            }
            require(!(commas && spaces));
        }
        // Without a comma, parentheses are no tuple.
        require(close != ')' || commas);
        return items;
    }

    private Object braces(int depth) throws Mismatch {
        Map<String, @Nullable Object> object = new LinkedHashMap<>();
        int start = position;
        while (!accept('}')) {
            Object key = value(depth + 1);
            if (!(key instanceof String || key instanceof Number)) {
                throw new Mismatch();
            }
            if (object.isEmpty() && peek() != ':') {
                position = start;
                return items('}', depth);
            }
            require(accept(':') && !object.containsKey(key.toString()));
            object.put(key.toString(), value(depth + 1));
            require(accept(',') || peek() == '}');
        }
        return object;
    }

    private @Nullable Object word(int depth) throws Mismatch {
        String word = readWord();
        if ((word.equals("array") || word.startsWith("np.")) && accept('(')) {
            Object wrapped = value(depth + 1);
            if (accept(',')) {
                peek();
                require(readWord().equals("dtype") && accept('='));
                require(!(isQuote(peek()) ? string() : readWord()).isEmpty());
            }
            require(accept(')'));
            return wrapped;
        }
        return switch (word) {
            case "None", "null", "nan", "NaN" -> null;
            case "True", "true", "np.True_" -> true;
            case "False", "false", "np.False_" -> false;
            case "inf", "Infinity" -> new Numeral("Infinity");
            case "-inf", "-Infinity" -> new Numeral("-Infinity");
            default -> {
                Numeral number = number(word);
                require(number != null);
                yield number;
            }
        };
    }

    private String readWord() {
        int start = position;
        while (position < text.length()
                && (Character.isLetterOrDigit(text.charAt(position)) || "._+-".indexOf(text.charAt(position)) >= 0)) {
            position++;
        }
        return text.substring(start, position);
    }

    private String string() throws Mismatch {
        char quote = take();
        StringBuilder value = new StringBuilder();
        for (char c = take(); c != quote; c = take()) {
            if (c == '\\') {
                unescape(take(), value);
            } else {
                value.append(c);
            }
        }
        return value.toString();
    }

    private void unescape(char c, StringBuilder value) throws Mismatch {
        int simple = "\\'\"/nrtbf".indexOf(c);
        int digits = c == 'x' ? 2 : c == 'u' ? 4 : c == 'U' ? 8 : 0;
        if (simple >= 0) {
            value.append("\\'\"/\n\r\t\b\f".charAt(simple));
        } else if (digits == 0) {
            value.append('\\').append(c);
        } else {
            for (int i = 0; i < digits; i++) {
                require(HexFormat.isHexDigit(take()));
            }
            int codePoint = HexFormat.fromHexDigits(text, position - digits, position);
            require(Character.isValidCodePoint(codePoint));
            value.appendCodePoint(codePoint);
        }
    }

    private char take() throws Mismatch {
        require(position < text.length());
        return text.charAt(position++);
    }

    /** Moves past spaces, and returns the next character, or NUL at the end. */
    private char peek() {
        while (position < text.length() && Character.isWhitespace(text.charAt(position))) {
            position++;
        }
        return position < text.length() ? text.charAt(position) : '\0';
    }

    private boolean accept(char c) {
        boolean found = peek() == c;
        position += found ? 1 : 0;
        return found;
    }

    private static boolean isQuote(char c) {
        return c == '\'' || c == '"';
    }

    private static void require(boolean condition) throws Mismatch {
        if (!condition) {
            throw new Mismatch();
        }
    }
}
