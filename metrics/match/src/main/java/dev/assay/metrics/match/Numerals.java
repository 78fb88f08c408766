package dev.assay.metrics.match;

import java.math.BigDecimal;
import java.util.regex.Pattern;

/** Writes each value one way, so that 1,000, 1000.0 and 1e3 are the same word. */
final class Numerals {
    /** Thousands are in threes, or in twos and then three as in India. */
    private static final Pattern NUMBER =
            Pattern.compile("([0-9]*|[1-9][0-9]{0,2}(,[0-9]{2,3})*,[0-9]{3})(\\.[0-9]+)?(e[+-]?[0-9]{1,2})?");

    private static final int LONGEST = 100;

    private Numerals() {}

    /** Returns digits that are not one number, such as 1.2.3 or 1,5, as they are. */
    static String byValue(String digits) {
        if (isPlain(digits)
                || digits.length() > LONGEST
                || !NUMBER.matcher(digits).matches()) {
            return digits;
        }
        return new BigDecimal(digits.replace(",", "")).stripTrailingZeros().toPlainString();
    }

    private static boolean isPlain(String digits) {
        for (int i = 0; i < digits.length(); i++) {
            if (digits.charAt(i) < (i == 0 ? '1' : '0') || digits.charAt(i) > '9') {
                return false;
            }
        }
        return true;
    }
}
