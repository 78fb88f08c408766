package dev.assay.metrics.math;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Works out expressions at one point. */
final class Evaluation {
    /**
     * How an expression is taken.
     *
     * @param rounded whether a long decimal stands for anything that rounds to it
     * @param otherScale whether 25% is 25 and not 0.25, and 180° is π and not 180
     */
    record Reading(boolean rounded, boolean otherScale) {
        static final Reading PLAIN = new Reading(false, false);
    }

    private final Map<String, Value> point;
    private final Reading reading;
    private final Budget budget;
    private boolean leftTheReals;

    Evaluation(Map<String, Value> point, Reading reading, Budget budget) {
        this.point = point;
        this.reading = reading;
        this.budget = budget;
    }

    static Value ofConstant(Node node, Budget budget) {
        return new Evaluation(Map.of(), Reading.PLAIN, budget).of(node);
    }

    Value of(Node node) {
        return of(node, false);
    }

    /** Returns whether a root or a logarithm was taken of a negative number. */
    boolean leftTheReals() {
        return leftTheReals;
    }

    private Value of(Node node, boolean angle) {
        budget.spend(1);
        return switch (node.kind()) {
            case NUMBER -> Value.of(node.value());
            case ROUNDED ->
                new Value(
                        node.value(),
                        0,
                        0,
                        reading.rounded() ? node.first().value().toDouble() : 0);
            case VARIABLE -> variable(node.text());
            // In a series, i may be the index.
            case CONSTANT ->
                node.text().equals("π")
                        ? Value.PI
                        : node.text().equals("e") ? Value.E : point.getOrDefault("i", Value.I);
            case SUM, PRODUCT -> fold(node, angle);
            case NEGATIVE -> of(node.first(), angle).negate();
            case RECIPROCAL -> of(node.first(), angle).reciprocal();
            case PERCENT -> reading.otherScale() ? of(node.first()) : over(of(node.first()), Value.of(100));
            case DEGREES ->
                angle || reading.otherScale()
                        ? over(of(node.first()).times(Value.PI, budget), Value.of(180))
                        : of(node.first());
            case POWER -> {
                Value base = of(node.first());
                yield noting(base, base.power(of(node.last()), budget));
            }
            case FUNCTION -> function(node);
            case SERIES -> series(node);
            case RATIO -> {
                if (node.parts().size() > 2) {
                    throw NoValue.undefined();
                }
                yield over(of(node.first()), of(node.last()));
            }
            default -> throw NoValue.undefined();
        };
    }

    private Value variable(String name) {
        Value value = point.get(name);
        if (value == null) {
            throw NoValue.undefined();
        }
        return value;
    }

    private Value fold(Node node, boolean angle) {
        Value result = of(node.first(), angle);
        for (int i = 1; i < node.parts().size(); i++) {
            Value next = of(node.parts().get(i), angle);
            result = node.is(Node.Kind.SUM) ? result.plus(next, budget) : result.times(next, budget);
        }
        return result;
    }

    private Value function(Node node) {
        List<Value> arguments = new ArrayList<>();
        for (Node part : node.parts()) {
            arguments.add(of(part, Functions.OF_ANGLES.contains(node.text())));
        }
        return noting(arguments.get(0), Functions.apply(node.text(), arguments, budget));
    }

    private Value series(Node node) {
        String index = node.text().substring(1);
        int from = limit(node.first());
        int to = limit(node.parts().get(1));
        // A variable such as a_k changes with the index, and a point gives it only one value.
        if (node.last().has(part -> part.is(Node.Kind.VARIABLE) && part.text().indexOf(index, 1) > 0, budget)) {
            throw new NoValue("a series has unknown terms");
        }
        boolean sum = node.text().startsWith("Σ");
        Value result = sum ? Value.ZERO : Value.ONE;
        Map<String, Value> inner = new HashMap<>(point);
        for (int k = from; k <= to; k++) {
            inner.put(index, Value.of(k));
            Value term = new Evaluation(inner, reading, budget).of(node.last());
            result = sum ? result.plus(term, budget) : result.times(term, budget);
        }
        return result;
    }

    private int limit(Node node) {
        BigInteger limit = of(node).integer(budget);
        if (limit == null || limit.bitLength() > 30) {
            throw NoValue.undefined();
        }
        return limit.intValue();
    }

    private Value noting(Value argument, Value result) {
        leftTheReals |= argument.isReal() && !result.isReal();
        return result;
    }

    private Value over(Value top, Value bottom) {
        return top.times(bottom.reciprocal(), budget);
    }
}
