package dev.assay.metrics.math;

import java.math.BigInteger;
import java.util.function.DoubleUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A complex number: an exact fraction, plus a floating-point rest that is off by at most {@code error}. A sum keeps the
 * two apart, so 10^20 + √2 differs from 10^20 + √3. StrictMath gives the same bits on every machine.
 */
record Value(Rational exact, double re, double im, double error) {
    static final double SMALLEST = 1e-290;
    static final Value ZERO = of(Rational.ZERO);
    static final Value ONE = of(Rational.ONE);
    static final Value I = rough(0, 1, 0);
    static final Value PI = rough(Math.PI, 0, 0);
    static final Value E = rough(Math.E, 0, 0);

    /** What one operation's rounding may add, as a share of its result. */
    private static final double ROUNDING = 1e-15;

    /** Two values that agree only within a larger error than this share are too blurred to call equal. */
    private static final double MOST_RELATIVE_ERROR = 1e-5;

    /** The same near zero, where no share can be taken. */
    private static final double MOST_ABSOLUTE_ERROR = 1e-7;

    private static final int LARGEST_EXACT_ROOT = 64;

    Value {
        if (!Double.isFinite(re) || !Double.isFinite(im) || !Double.isFinite(error)) {
            throw NoValue.outOfRange();
        }
    }

    static Value of(Rational exact) {
        return new Value(exact, 0, 0, 0);
    }

    static Value of(long exact) {
        return of(Rational.of(exact));
    }

    boolean isExact() {
        return re == 0 && im == 0 && error == 0;
    }

    boolean isReal() {
        return Math.abs(im) <= error;
    }

    Value plus(Value other, Budget budget) {
        double rounding = size() == 0 || other.size() == 0 ? 0 : ROUNDING * (size() + other.size());
        return new Value(exact.plus(other.exact, budget), re + other.re, im + other.im, error + other.error + rounding);
    }

    Value minus(Value other, Budget budget) {
        return plus(other.negate(), budget);
    }

    Value negate() {
        return new Value(exact.negate(), -re, -im, error);
    }

    Value times(Value other, Budget budget) {
        if (isExact() && other.isExact()) {
            return of(exact.times(other.exact, budget));
        }
        if (isExact() || other.isExact()) {
            Value rest = isExact() ? other : this;
            double factor = (isExact() ? exact : other.exact).toDouble();
            return new Value(
                    exact.times(other.exact, budget),
                    factor * rest.re,
                    factor * rest.im,
                    Math.abs(factor) * (rest.error + ROUNDING * rest.size()));
        }
        Value a = flat();
        Value b = other.flat();
        if (a.size() > 0 && b.size() > 0 && a.size() * b.size() < SMALLEST) {
            throw NoValue.outOfRange();
        }
        return rough(
                a.re * b.re - a.im * b.im,
                a.re * b.im + a.im * b.re,
                a.size() * b.error + b.size() * a.error + a.error * b.error);
    }

    Value reciprocal() {
        if (isExact()) {
            return of(exact.reciprocal());
        }
        Value z = flat().requireNonZero();
        double size = z.size();
        return rough(z.re / size / size, -z.im / size / size, z.error / size / (size - z.error));
    }

    /** An odd root of a negative number is the real one. Any other power takes its principal value. */
    Value power(Value exponent, Budget budget) {
        Rational fraction = exponent.isExact() && !exponent.exact.huge() ? exponent.exact : null;
        if (isExact() && fraction != null && fraction.isInteger()) {
            return of(exact.power(fraction.floor(budget), budget));
        }
        if (isExact() && exact.isZero() && exponent.signum() > 0) {
            return ZERO;
        }
        if (fraction != null && isReal() && fraction.bottom().testBit(0) && signum() < 0) {
            Value size = negate().power(exponent, budget);
            return fraction.top().testBit(0) ? size.negate() : size;
        }
        if (isExact() && fraction != null && exact.signum() > 0) {
            BigInteger degree = fraction.bottom();
            Rational root = degree.compareTo(BigInteger.valueOf(LARGEST_EXACT_ROOT)) > 0
                    ? null
                    : exact.root(degree.intValue(), budget);
            if (root != null) {
                return of(root.power(fraction.top(), budget));
            }
        }
        budget.spend(4);
        Value z = flat();
        if (z.size() <= z.error && exponent.signum() > 0) {
            return rough(0, 0, StrictMath.pow(2 * z.error, exponent.flat().re));
        }
        return log().times(exponent, budget).exp();
    }

    Value exp() {
        Value z = flat();
        double size = StrictMath.exp(z.re);
        if (size < SMALLEST) {
            throw NoValue.outOfRange();
        }
        return rough(size * StrictMath.cos(z.im), size * StrictMath.sin(z.im), size * StrictMath.expm1(z.error));
    }

    Value log() {
        Value z = flat().requireNonZero();
        // Noise in the imaginary part must not choose the side of the cut along the negative numbers.
        double angle = StrictMath.atan2(z.isReal() ? 0 : z.im, z.re);
        return rough(StrictMath.log(z.size()), angle, z.error / (z.size() - z.error));
    }

    Value abs() {
        if (isReal()) {
            return signum() < 0 ? negate() : this;
        }
        Value z = flat();
        return rough(z.size(), 0, z.error);
    }

    /** Applies a smooth function of real numbers. Its error is how far it moves across that of its argument. */
    Value map(DoubleUnaryOperator function) {
        Value x = flat();
        double value = function.applyAsDouble(x.re);
        if (!x.isReal() || Double.isNaN(value)) {
            throw NoValue.undefined();
        }
        if (x.error > MOST_RELATIVE_ERROR) {
            throw NoValue.outOfRange();
        }
        double moved = 0;
        for (double edge : new double[] {x.re - x.error, x.re + x.error}) {
            double there = function.applyAsDouble(edge);
            moved = Double.isNaN(there) ? moved : Math.max(moved, Math.abs(there - value));
        }
        return rough(value, 0, 2 * moved);
    }

    /** Returns 0 for a value that is within its error of zero. */
    int signum() {
        if (isExact()) {
            return exact.signum();
        }
        Value x = flat();
        if (!x.isReal()) {
            throw NoValue.undefined();
        }
        return Math.abs(x.re) <= x.error ? 0 : x.re < 0 ? -1 : 1;
    }

    BigInteger floor(Budget budget) {
        if (isExact()) {
            return exact.floor(budget);
        }
        Value x = flat();
        if (!x.isReal() || x.error > MOST_RELATIVE_ERROR) {
            throw NoValue.outOfRange();
        }
        return BigInteger.valueOf((long) Math.floor(x.re + x.error));
    }

    /** Returns the whole number that this is, or null. */
    @Nullable
    BigInteger integer(Budget budget) {
        BigInteger floor = floor(budget);
        return minus(of(Rational.of(floor)), budget).signum() == 0 ? floor : null;
    }

    /** Throws {@link NoValue} if the errors are too large to tell. */
    boolean isSame(Value other, Budget budget) {
        Value difference = minus(other, budget);
        // Equal rests cancel, however large they are beside the exact parts.
        if (difference.isExact() || (size() > 0 && difference.size() == 0 && error == other.error)) {
            return difference.exact.isZero();
        }
        Value gap = difference.flat();
        if (gap.size() > gap.error) {
            return false;
        }
        if (gap.error > MOST_ABSOLUTE_ERROR && gap.error > MOST_RELATIVE_ERROR * flat().size()) {
            throw new NoValue("too many digits cancel to tell");
        }
        return true;
    }

    /** Moves the exact part into the rest. */
    private Value flat() {
        if (exact.isZero()) {
            return this;
        }
        double part = exact.toDouble();
        return rough(re + part, im, error + ROUNDING * Math.abs(part));
    }

    private Value requireNonZero() {
        if (size() <= 2 * error) {
            throw NoValue.undefined();
        }
        return this;
    }

    private double size() {
        return size(re, im);
    }

    private static double size(double re, double im) {
        return im == 0 ? Math.abs(re) : StrictMath.hypot(re, im);
    }

    private static Value rough(double re, double im, double error) {
        return new Value(Rational.ZERO, re, im, error + ROUNDING * size(re, im));
    }
}
