package dev.assay.metrics.math;

import dev.assay.metrics.math.Evaluation.Reading;
import dev.assay.metrics.math.Node.Kind;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SortedSet;
import java.util.TreeSet;

/** Compares expressions by their values at seeded points, in place of doing algebra. */
final class Sampling {
    /**
     * Where one point's values lie. A fraction is over a prime, so that it is no root of a usual polynomial.
     *
     * @param signs has a bit for each of four variables in turn, which is set if that one is negative
     */
    private record Range(int least, int most, int over, int signs) {}

    private static final List<Range> RANGES = List.of(
            new Range(105, 290, 101, 0b0000),
            new Range(105, 290, 103, 0b1111),
            new Range(15, 95, 107, 0b0000),
            new Range(15, 95, 109, 0b0101),
            new Range(350, 1300, 113, 0b1010),
            new Range(15, 700, 127, 0b0110),
            // Far out, |x - 100| differs from 100 - x.
            new Range(30_000, 60_000, 13, 0b0000),
            new Range(30_000, 60_000, 11, 0b1111));

    /** Factorials have values only at whole numbers, and two of these points keep each order of the variables. */
    private static final int WHOLE_POINTS = 4;

    private static final int LEAST_AGREEING = 2;

    private final Budget budget;

    Sampling(Budget budget) {
        this.budget = budget;
    }

    /** Throws {@link NoValue} if too few points give both a value. */
    boolean equal(Node a, Node b) {
        SortedSet<String> names = variables(a, b);
        if (agree(a, Reading.PLAIN, b, names)) {
            return true;
        }
        return agreeInAnotherReading(a, b, names) || agreeInAnotherReading(b, a, names);
    }

    /** Returns the sign of a / b if that is a constant other than zero, and else 0. */
    int signOfConstantRatio(Node a, Node b) {
        SortedSet<String> names = variables(a, b);
        Value ratio = Value.ZERO;
        int agreeing = 0;
        for (int i = 0; i < RANGES.size() + WHOLE_POINTS; i++) {
            Evaluation at = new Evaluation(point(i, names), Reading.PLAIN, budget);
            try {
                Value here = at.of(a).times(at.of(b).reciprocal(), budget);
                if (agreeing > 0 && !here.isSame(ratio, budget)) {
                    return 0;
                }
                ratio = agreeing++ == 0 ? here : ratio;
            } catch (NoValue e) {
                // The other points decide.
            }
        }
        return agreeing <= LEAST_AGREEING ? 0 : ratio.isReal() ? ratio.signum() : 1;
    }

    /** Only one side is loosened at a time, or 0.333333 and 0.333334 would meet halfway. */
    private boolean agreeInAnotherReading(Node a, Node b, SortedSet<String> names) {
        boolean rounded = has(a, Kind.ROUNDED);
        boolean otherScale = (has(a, Kind.PERCENT) && !has(b, Kind.PERCENT) && !has(b, Kind.DEGREES))
                || (has(a, Kind.DEGREES)
                        && !has(b, Kind.DEGREES)
                        && b.has(node -> node.is(Kind.CONSTANT, "π"), budget));
        try {
            return (rounded && agree(a, new Reading(true, false), b, names))
                    || (otherScale && agree(a, new Reading(rounded, true), b, names));
        } catch (NoValue e) {
            return false;
        }
    }

    private boolean agree(Node a, Reading reading, Node b, SortedSet<String> names) {
        if (names.isEmpty()) {
            return new Evaluation(Map.of(), reading, budget).of(a).isSame(Evaluation.ofConstant(b, budget), budget);
        }
        int agreeing = 0;
        int agreeingInTheReals = 0;
        boolean differOutsideTheReals = false;
        NoValue failure = NoValue.undefined();
        for (int i = 0; i < RANGES.size() + WHOLE_POINTS; i++) {
            if (i == RANGES.size() && agreeingInTheReals > LEAST_AGREEING) {
                break;
            }
            Map<String, Value> point = point(i, names);
            Evaluation left = new Evaluation(point, reading, budget);
            Evaluation right = new Evaluation(point, Reading.PLAIN, budget);
            try {
                boolean same = left.of(a).isSame(right.of(b), budget);
                // √(x³) is x√x wherever either is real, which is all that a school answer means.
                boolean outside = left.leftTheReals() && right.leftTheReals();
                if (!same && !outside) {
                    return false;
                }
                differOutsideTheReals |= !same;
                agreeing += same ? 1 : 0;
                agreeingInTheReals += outside ? 0 : 1;
            } catch (NoValue e) {
                failure = e;
            }
        }
        if (agreeing < LEAST_AGREEING && !differOutsideTheReals) {
            throw failure;
        }
        return !differOutsideTheReals || agreeingInTheReals >= LEAST_AGREEING;
    }

    /** Random's algorithm is part of Java's specification, so the points are the same everywhere. */
    private Map<String, Value> point(int index, SortedSet<String> names) {
        Random random = new Random(0x9E3779B97F4A7C15L * (index + 1));
        Map<String, Value> point = new HashMap<>();
        for (String name : names) {
            int rank = point.size();
            if (index < RANGES.size()) {
                Range range = RANGES.get(index);
                int top = range.least() + random.nextInt(range.most() - range.least());
                top += top % range.over() == 0 ? 1 : 0;
                Rational size = Rational.of(top).times(Rational.of(range.over()).reciprocal(), budget);
                point.put(name, Value.of((range.signs() >> (rank % 4) & 1) == 0 ? size : size.negate()));
            } else {
                int place = index % 2 == 0 ? rank : names.size() - 1 - rank;
                point.put(name, Value.of(3 + (index - RANGES.size()) + 7L * place + random.nextInt(2) * 4L));
            }
        }
        return point;
    }

    private SortedSet<String> variables(Node a, Node b) {
        SortedSet<String> names = new TreeSet<>();
        a.addVariables(names, budget);
        b.addVariables(names, budget);
        return names;
    }

    private boolean has(Node node, Kind kind) {
        return node.has(part -> part.is(kind), budget);
    }
}
