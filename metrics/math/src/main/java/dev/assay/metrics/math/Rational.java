package dev.assay.metrics.math;

import java.math.BigDecimal;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/**
 * An exact fraction. One that outgrows {@link #MOST_BITS} is kept only modulo a prime. That still tells whether it
 * equals another, so 9^(9^9) costs a few multiplications.
 *
 * @param huge whether the two parts are only remainders
 */
record Rational(BigInteger top, BigInteger bottom, boolean huge) {
    static final Rational ZERO = of(0);
    static final Rational ONE = of(1);

    private static final int MOST_BITS = 8192;

    /** BigInteger's gcd is slow, so longer fractions are left unreduced. */
    private static final int MOST_BITS_REDUCED = 256;

    /** One more than twice a prime, so the powers of a small base do not repeat for 2^60 steps. */
    private static final BigInteger PRIME = BigInteger.valueOf((1L << 62) - 10_565);

    static Rational of(long value) {
        return of(BigInteger.valueOf(value));
    }

    static Rational of(BigInteger value) {
        return new Rational(value, BigInteger.ONE, false);
    }

    static Rational of(BigDecimal value, Budget budget) {
        Rational digits = of(value.unscaledValue());
        return value.scale() == 0
                ? digits
                : digits.times(of(10).power(BigInteger.valueOf(-(long) value.scale()), budget), budget);
    }

    Rational plus(Rational other, Budget budget) {
        if (isZero() || other.isZero()) {
            return isZero() ? other : this;
        }
        charge(other, budget);
        return settle(
                top.multiply(other.bottom).add(other.top.multiply(bottom)),
                bottom.multiply(other.bottom),
                huge || other.huge,
                budget);
    }

    Rational times(Rational other, Budget budget) {
        charge(other, budget);
        return settle(top.multiply(other.top), bottom.multiply(other.bottom), huge || other.huge, budget);
    }

    Rational negate() {
        return new Rational(top.negate(), bottom, huge);
    }

    Rational reciprocal() {
        if (isZero()) {
            throw NoValue.undefined();
        }
        return top.signum() < 0 ? new Rational(bottom.negate(), top.negate(), huge) : new Rational(bottom, top, huge);
    }

    Rational power(BigInteger exponent, Budget budget) {
        if (exponent.signum() < 0) {
            return reciprocal().power(exponent.negate(), budget);
        }
        if (!huge && bottom.equals(BigInteger.ONE) && top.abs().bitLength() <= 1 && exponent.signum() > 0) {
            return exponent.testBit(0) ? this : of(top.abs());
        }
        long bits = exponent.bitLength() > 30 ? Long.MAX_VALUE : exponent.longValue() * bits();
        if (!huge && bits <= MOST_BITS) {
            budget.spend(1 + cost(bits, bits));
            return new Rational(top.pow(exponent.intValue()), bottom.pow(exponent.intValue()), false);
        }
        budget.spend(40 + exponent.bitLength() / 4 + bits() / 64);
        return new Rational(top.modPow(exponent, PRIME), bottom.modPow(exponent, PRIME), true);
    }

    /** Returns the root of a fraction that is above 0, if that is a fraction too and not very long. */
    @Nullable
    Rational root(int degree, Budget budget) {
        if (huge || bits() > (degree == 2 ? MOST_BITS_REDUCED : Math.min(48L * degree, 1000))) {
            return null;
        }
        budget.spend(2 + bits() / 4);
        Rational guess = new Rational(nearestRoot(top, degree), nearestRoot(bottom, degree), false);
        return guess.power(BigInteger.valueOf(degree), budget)
                        .plus(negate(), budget)
                        .isZero()
                ? guess
                : null;
    }

    boolean isZero() {
        return top.signum() == 0;
    }

    boolean isInteger() {
        return !huge && (bottom.equals(BigInteger.ONE) || top.remainder(bottom).signum() == 0);
    }

    int signum() {
        requireKnownSize();
        return top.signum();
    }

    BigInteger floor(Budget budget) {
        requireKnownSize();
        charge(this, budget);
        return bottom.equals(BigInteger.ONE)
                ? top
                : top.subtract(top.mod(bottom)).divide(bottom);
    }

    /** It is within two units in the last place. */
    double toDouble() {
        if (isZero()) {
            return 0;
        }
        requireKnownSize();
        int topShift = Math.max(0, top.bitLength() - 64);
        int bottomShift = Math.max(0, bottom.bitLength() - 64);
        double value = Math.scalb(
                top.shiftRight(topShift).doubleValue()
                        / bottom.shiftRight(bottomShift).doubleValue(),
                topShift - bottomShift);
        if (Double.isInfinite(value) || Math.abs(value) < Value.SMALLEST) {
            throw NoValue.outOfRange();
        }
        return value;
    }

    // A record's own equals is linked on first use, which costs a short run a tenth of its time.
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Rational that
                && top.equals(that.top)
                && bottom.equals(that.bottom)
                && huge == that.huge;
    }

    @Override
    public int hashCode() {
        return 31 * top.hashCode() + bottom.hashCode();
    }

    @Override
    public String toString() {
        return huge
                ? "(a number too long to write)"
                : bottom.equals(BigInteger.ONE) ? top.toString() : top + "/" + bottom;
    }

    private static Rational settle(BigInteger top, BigInteger bottom, boolean huge, Budget budget) {
        int bits = Math.max(top.bitLength(), bottom.bitLength());
        if (top.signum() == 0) {
            return ZERO;
        }
        if (huge || bits > MOST_BITS) {
            return new Rational(top.mod(PRIME), bottom.mod(PRIME), true);
        }
        if (bottom.equals(BigInteger.ONE) || bits > MOST_BITS_REDUCED) {
            return new Rational(top, bottom, false);
        }
        budget.spend(bits / 8);
        BigInteger common = top.gcd(bottom);
        return new Rational(top.divide(common), bottom.divide(common), false);
    }

    private static BigInteger nearestRoot(BigInteger value, int degree) {
        return degree == 2 && value.bitLength() > 96
                ? value.sqrt()
                : BigInteger.valueOf(Math.round(StrictMath.pow(value.doubleValue(), 1.0 / degree)));
    }

    private void requireKnownSize() {
        if (huge) {
            throw NoValue.outOfRange();
        }
    }

    private void charge(Rational other, Budget budget) {
        budget.spend(1 + cost(bits(), other.bits()));
    }

    private long bits() {
        return Math.max(top.bitLength(), bottom.bitLength());
    }

    private static long cost(long bits, long otherBits) {
        return (bits + otherBits) / 256 + bits * otherBits / 65_536;
    }
}
