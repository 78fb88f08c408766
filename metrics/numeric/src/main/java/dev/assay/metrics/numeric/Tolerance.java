package dev.assay.metrics.numeric;

import dev.assay.api.Numeral;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;

/** How far two numbers may differ. This is Python's {@code math.isclose}, without its rounding. */
record Tolerance(BigDecimal relative, BigDecimal absolute) {
    /** Beside a bare number, 25% may mean 25 or 0.25. */
    boolean accepts(Numeral one, Numeral other) {
        if (!one.currency().isEmpty()
                && !other.currency().isEmpty()
                && !one.currency().equals(other.currency())) {
            return false;
        }
        // Compare both numbers and the tolerance over a common denominator, so that nothing is divided.
        BigDecimal a = one.numerator().multiply(other.denominator());
        BigDecimal b = other.numerator().multiply(one.denominator());
        BigDecimal denominator = one.denominator().multiply(other.denominator());
        return areClose(a, b, denominator)
                || (one.isPercentage() != other.isPercentage()
                        && areClose(share(a, one), share(b, other), denominator));
    }

    private boolean areClose(BigDecimal a, BigDecimal b, BigDecimal denominator) {
        BigDecimal allowed = relative.multiply(a.abs().max(b.abs())).max(absolute.multiply(denominator));
        // An exact 1e999999999 - 1 would have a billion digits. Rounding it up to the tolerance's precision avoids
        // that, and cannot change the comparison.
        return a.subtract(b, new MathContext(allowed.precision(), RoundingMode.UP))
                        .abs()
                        .compareTo(allowed)
                <= 0;
    }

    private static BigDecimal share(BigDecimal value, Numeral written) {
        return written.isPercentage() ? value.scaleByPowerOfTen(-2) : value;
    }
}
