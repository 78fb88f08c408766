package dev.assay.metrics.math;

import dev.assay.api.Numeral;
import dev.assay.metrics.math.Node.Kind;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the numbers in a formula. {@link Numeral} knows their forms, and this settles what a formula makes ambiguous. */
final class Numbers {
    private static final int LEAST_DIGITS_OF_A_ROUNDING = 6;

    /** A double that was printed in full may be wrong in its last places. */
    private static final int DIGITS_OF_A_DOUBLE = 15;

    private static final Pattern REPEATING = Pattern.compile(
            "(\\d*+)\\.(\\d*+) ?(?:\\\\(?:overline|bar|dot) ?\\{? ?(\\d++) ?\\}?(?: ?(\\d*+) ?\\\\dot ?\\{?(\\d)\\}?)?|\\((\\d++)\\))");
    private static final Pattern SPACED_COMMA = Pattern.compile("\\d, ");

    /** More likely twice Euler's number, less one, than 0.2. */
    private static final Pattern WITH_EULERS_NUMBER = Pattern.compile("(?!1e)\\d++(?=e[-+]\\d\\z)");

    private Numbers() {}

    /** {@code commasSeparate} is true inside brackets such as (1,234). */
    static Node read(Cursor in, boolean commasSeparate) {
        int start = in.next();
        in.budget.spend(2);
        if (in.text.indexOf('.', start) >= 0) {
            Matcher repeating = REPEATING.matcher(in.text).region(start, in.text.length());
            if (repeating.lookingAt()) {
                in.at = repeating.end();
                return repeating(repeating, in.budget);
            }
        }
        Numeral decimal = Numeral.decimalAt(in.text, start).orElseThrow(in::unexpected);
        String written = in.text.substring(start, decimal.end());
        int shorter = shorterReading(in, written, commasSeparate);
        if (shorter > 0) {
            in.at = start + shorter;
            return of(new BigDecimal(written.substring(0, shorter).replace(" ", "")), in.budget);
        }
        in.at = decimal.end();
        if (in.text.startsWith("{,}", in.at)
                && Cursor.isDigit(in.charAt(in.at + 3))
                && decimal.numerator().scale() == 0) {
            // A comma in braces that marks no thousands is a decimal comma.
            in.at += "{,}".length();
            return of(new BigDecimal(decimal.numerator() + "." + in.digits()), in.budget);
        }
        in.at += in.text.startsWith("./", in.at) ? 1 : 0;
        return mayGoOn(in) ? longer(in, start, decimal) : of(decimal.numerator(), in.budget);
    }

    /** Reads an exponent or a radicand without braces. It has no thousands, so \log_2 128 is two numbers. */
    static Node readPlain(Cursor in) {
        String digits = in.digits();
        if (in.charAt(in.at) == '.' && Cursor.isDigit(in.charAt(in.at + 1))) {
            in.at++;
            digits += "." + in.digits();
        }
        return of(new BigDecimal(digits), in.budget);
    }

    /** Returns how much of a decimal is the number where the rest is something else, and otherwise 0. */
    private static int shorterReading(Cursor in, String written, boolean commasSeparate) {
        int comma = written.indexOf(',');
        if (comma > 0 && written.charAt(comma - 1) != '{' && written.charAt(comma + 1) != '0') {
            in.noteAmbiguity();
            // In (1,000, 2,500) the commas that separate have a space after them.
            boolean separates = commasSeparate && !SPACED_COMMA.matcher(in.text).find();
            in.budget.spend(in.text.length() / 16);
            return separates != in.otherReading ? comma : 0;
        }
        if (written.indexOf('e') > 0) {
            Matcher euler = WITH_EULERS_NUMBER.matcher(written);
            if (euler.lookingAt()) {
                in.noteAmbiguity();
                return in.otherReading ? 0 : euler.end();
            }
        }
        return 0;
    }

    /** A fraction may follow, as in 3 1/2, or a scale such as "million". */
    private static boolean mayGoOn(Cursor in) {
        return Cursor.isDigit(in.peek())
                || in.peekName('\\').equals("frac")
                || Units.isScale(in.peekName(Notation.WORD));
    }

    private static Node longer(Cursor in, int start, Numeral decimal) {
        String rest = in.text.substring(start, Math.min(in.text.length(), decimal.end() + 60));
        // Numeral does not know the mark of a word. A LaTeX space of the same length keeps the indexes right.
        Numeral whole = Numeral.at(rest.replace(" " + Notation.WORD, "\\ "), 0).orElse(decimal);
        int end = start + whole.end();
        if (end <= decimal.end() || end > in.text.length() || in.charAt(end) == '^') {
            return of(decimal.numerator(), in.budget);
        }
        in.at = end;
        Rational bottom = Rational.of(whole.denominator(), in.budget);
        Node number = Node.number(Rational.of(whole.numerator(), in.budget).times(bottom.reciprocal(), in.budget));
        return whole.isPercentage() ? Node.of(Kind.PERCENT, number) : number;
    }

    private static Node of(BigDecimal decimal, Budget budget) {
        budget.spend(decimal.precision() / 8);
        Rational value = Rational.of(decimal, budget);
        if (decimal.scale() <= 0 || decimal.precision() < LEAST_DIGITS_OF_A_ROUNDING) {
            return Node.number(value);
        }
        boolean printedDouble =
                decimal.precision() > DIGITS_OF_A_DOUBLE && decimal.precision() <= 17 && decimal.scale() > 2;
        int places = decimal.scale() - (printedDouble ? decimal.precision() - DIGITS_OF_A_DOUBLE : 0);
        Node slack = Node.number(Rational.of(BigDecimal.valueOf(5, places + 1), budget));
        return new Node(Kind.ROUNDED, decimal.toString(), List.of(slack), value);
    }

    /** 0.1(6) is 0.1 plus 6/90. */
    private static Node repeating(Matcher parts, Budget budget) {
        String period = parts.group(6) != null
                ? parts.group(6)
                : parts.group(3) + (parts.group(5) == null ? "" : parts.group(4) + parts.group(5));
        Rational head = Rational.of(new BigDecimal("0" + parts.group(1) + "." + parts.group(2)), budget);
        BigInteger nines = new BigInteger(
                "9".repeat(period.length()) + "0".repeat(parts.group(2).length()));
        Rational tail =
                Rational.of(new BigInteger(period)).times(Rational.of(nines).reciprocal(), budget);
        return Node.number(head.plus(tail, budget));
    }
}
