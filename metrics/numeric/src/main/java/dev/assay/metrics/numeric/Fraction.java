package dev.assay.metrics.numeric;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** An exact number, whose denominator is above 0. Its exponent is never written out, so a huge one costs nothing. */
record Fraction(BigDecimal numerator, BigDecimal denominator) {
    /** Longer texts are not parsed, since BigDecimal reads digits in quadratic time. */
    private static final int MOST_CHARACTERS = 10_000;

    private static final String SPACES = "[\\s\\p{Z}]*+";
    private static final String SIGN = "[-+\u2212]";
    private static final String WHOLE = "(?:[1-9]\\d{0,2}(?:,\\d{3})++|\\d++)";
    private static final String DECIMAL = "(?:" + WHOLE + "(?:\\.\\d++|\\.(?=[eE]))?|\\.\\d++)";
    private static final Pattern NUMBER = Pattern.compile(SPACES
            + "(?:\\p{Sc} ?(?<late>" + SIGN + ")|(?<sign>" + SIGN + ")?(?:\\p{Sc} ?)?)"
            + "(?<top>" + DECIMAL + ")"
            + "(?:[eE](?<exponent>[-+]?0*\\d{1,9})| ?/ ?(?<bottom>" + DECIMAL + "))?"
            + "(?: ?\\p{Sc})?\\.?" + SPACES);

    /** Returns the number that a whole text is, or null if it is anything else. */
    static @Nullable Fraction parse(String text) {
        Matcher parts = NUMBER.matcher(text);
        if (text.length() > MOST_CHARACTERS || !parts.matches()) {
            return null;
        }
        BigDecimal numerator = decimal(parts.group("top"));
        if (parts.group("exponent") != null) {
            numerator = numerator.scaleByPowerOfTen(Integer.parseInt(parts.group("exponent")));
        }
        String sign = parts.group("late") == null ? parts.group("sign") : parts.group("late");
        BigDecimal denominator = parts.group("bottom") == null ? BigDecimal.ONE : decimal(parts.group("bottom"));
        if (denominator.signum() == 0) {
            return null;
        }
        return new Fraction(sign == null || sign.equals("+") ? numerator : numerator.negate(), denominator);
    }

    /** Python's {@code math.isclose}, without its rounding. */
    boolean isClose(Fraction other, BigDecimal relative, BigDecimal absolute) {
        // Compare both numbers and the tolerance over a common denominator, so that nothing is divided.
        BigDecimal a = numerator.multiply(other.denominator);
        BigDecimal b = other.numerator.multiply(denominator);
        BigDecimal allowed = relative.multiply(a.abs().max(b.abs()))
                .max(absolute.multiply(denominator).multiply(other.denominator));
        // An exact 1e999999999 - 1 would have a billion digits. Rounding it up to the tolerance's precision avoids
        // that, and cannot change the comparison.
        return a.subtract(b, new MathContext(allowed.precision(), RoundingMode.UP))
                        .abs()
                        .compareTo(allowed)
                <= 0;
    }

    @Override
    public String toString() {
        return denominator.compareTo(BigDecimal.ONE) == 0 ? numerator.toString() : numerator + "/" + denominator;
    }

    private static BigDecimal decimal(String digits) {
        return new BigDecimal(digits.replace(",", ""));
    }
}
