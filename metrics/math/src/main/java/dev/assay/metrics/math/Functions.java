package dev.assay.metrics.math;

import java.math.BigInteger;
import java.util.List;
import java.util.Set;

/** The functions that have a value here. */
final class Functions {
    static final Set<String> OF_ANGLES = Words.setOf("sin cos tan cot sec csc");
    static final Set<String> OF_SEVERAL = Words.setOf("min max gcd lcm binomial");
    private static final Set<String> OTHERS =
            Words.setOf("arcsin arccos arctan arccot sinh cosh tanh exp ln log lg abs floor ceil factorial");

    private Functions() {}

    static boolean isKnown(String name) {
        return OF_ANGLES.contains(name) || OF_SEVERAL.contains(name) || OTHERS.contains(name);
    }

    static Value apply(String name, List<Value> arguments, Budget budget) {
        budget.spend(4);
        Value x = arguments.get(0);
        return switch (name) {
            case "sin" -> x.map(StrictMath::sin);
            case "cos" -> x.map(StrictMath::cos);
            case "tan" -> x.map(StrictMath::sin).times(x.map(StrictMath::cos).reciprocal(), budget);
            case "cot" -> x.map(StrictMath::cos).times(x.map(StrictMath::sin).reciprocal(), budget);
            case "sec" -> x.map(StrictMath::cos).reciprocal();
            case "csc" -> x.map(StrictMath::sin).reciprocal();
            case "arcsin" -> x.map(StrictMath::asin);
            case "arccos" -> x.map(StrictMath::acos);
            case "arctan" -> x.map(StrictMath::atan);
            case "arccot" -> x.map(real -> StrictMath.atan2(1, real));
            case "sinh" -> x.map(StrictMath::sinh);
            case "cosh" -> x.map(StrictMath::cosh);
            case "tanh" -> x.map(StrictMath::tanh);
            case "exp" -> x.exp();
            case "ln" -> x.log();
            case "log" -> x.log().times(arguments.get(1).log().reciprocal(), budget);
            case "abs" -> x.abs();
            case "floor" -> Value.of(Rational.of(x.floor(budget)));
            case "ceil" -> Value.of(Rational.of(x.negate().floor(budget).negate()));
            case "factorial" -> falling(x, count(x, budget), 1, budget);
            case "double factorial" -> falling(x, (count(x, budget) + 1) / 2, 2, budget);
            case "binomial" -> binomial(x, arguments.get(1), budget);
            default -> fold(name, arguments, budget);
        };
    }

    private static Value fold(String name, List<Value> arguments, Budget budget) {
        Value result = arguments.get(0);
        for (Value next : arguments.subList(1, arguments.size())) {
            if (name.equals("min") || name.equals("max")) {
                result = (next.minus(result, budget).signum() < 0) == name.equals("min") ? next : result;
                continue;
            }
            BigInteger a = integer(result, budget);
            BigInteger b = integer(next, budget);
            budget.spend(a.bitLength() + b.bitLength());
            BigInteger common = a.gcd(b);
            result = Value.of(Rational.of(
                    name.equals("gcd") || common.signum() == 0
                            ? common
                            : a.divide(common).multiply(b).abs()));
        }
        return result;
    }

    private static Value binomial(Value n, Value k, Budget budget) {
        int count = count(k, budget);
        BigInteger rest = n.minus(k, budget).integer(budget);
        if (rest != null && rest.signum() >= 0 && rest.compareTo(BigInteger.valueOf(count)) < 0) {
            count = rest.intValue();
        }
        return falling(n, count, 1, budget)
                .times(falling(Value.of(count), count, 1, budget).reciprocal(), budget);
    }

    /** Returns n × (n - step) × (n - 2 × step) and so on, with {@code count} factors. */
    private static Value falling(Value n, int count, int step, Budget budget) {
        budget.spend(count);
        BigInteger whole = n.integer(budget);
        Value product = Value.ONE;
        if (whole == null || whole.bitLength() > 15) {
            for (int i = 0; i < count; i++) {
                product = product.times(n.minus(Value.of((long) i * step), budget), budget);
            }
            return product;
        }
        // Three small factors fit in a long, which spares most of the long multiplications.
        for (int i = 0; i < count; ) {
            long three = 1;
            for (int end = Math.min(count, i + 3); i < end; i++) {
                three *= whole.longValue() - (long) i * step;
            }
            product = product.times(Value.of(three), budget);
        }
        return product;
    }

    private static int count(Value value, Budget budget) {
        BigInteger count = integer(value, budget);
        if (count.signum() < 0) {
            throw NoValue.undefined();
        }
        if (count.compareTo(BigInteger.valueOf(Budget.STEPS)) > 0) {
            throw NoValue.outOfRange();
        }
        return count.intValue();
    }

    private static BigInteger integer(Value value, Budget budget) {
        BigInteger integer = value.integer(budget);
        if (integer == null) {
            throw NoValue.undefined();
        }
        return integer;
    }
}
