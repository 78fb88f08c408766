package dev.assay.metrics.math;

import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/**
 * A part of an answer, as it was read.
 *
 * @param text what its {@link Kind} says, or else empty
 * @param value a number's value, and else 0
 */
record Node(Kind kind, String text, List<Node> parts, Rational value) {
    /** Those up to {@code RATIO} have one value. */
    enum Kind {
        NUMBER,
        /** A decimal that may be a rounding. Its one part is half a unit in its last place. */
        ROUNDED,
        /** Its text is its name. So is that of an unknown function's value, such as f(2). */
        VARIABLE,
        /** Its text is π, e or i. */
        CONSTANT,
        SUM,
        PRODUCT,
        NEGATIVE,
        RECIPROCAL,
        POWER,
        /** Its text is its name. */
        FUNCTION,
        /** Its text is Σ or Π and the index's name. Its parts are the two limits and the term. */
        SERIES,
        PERCENT,
        DEGREES,
        /** Its text is "clock" if it may be a time of day. */
        RATIO,
        /** Its text is its sign. */
        INFINITY,
        WORDS,
        /** Its text is the unit of its one part. */
        QUANTITY,
        /** An answer given in two ways, as in "1/3 ≈ 0.33" or "(C) 12". */
        TWO_WAYS,
        /** Its text has one character for the relation between each two parts. */
        RELATION,
        /** Items with no brackets. Its text is the last word that joins them, or a comma. */
        LIST,
        SET,
        /** A tuple or an interval. Its text is its two brackets. */
        BRACKETS,
        /** Its parts are its rows, each in brackets. */
        MATRIX,
        /** Its text is ∪, ∩ or ∖. */
        SET_OPERATION
    }

    static final Node REALS = of(Kind.BRACKETS, "()", List.of(infinity("-"), infinity("+")));

    static Node of(Kind kind, String text, List<Node> parts) {
        return new Node(kind, text, parts, Rational.ZERO);
    }

    static Node of(Kind kind, Node... parts) {
        return of(kind, "", List.of(parts));
    }

    static Node leaf(Kind kind, String text) {
        return of(kind, text, List.of());
    }

    static Node number(Rational value) {
        return new Node(Kind.NUMBER, "", List.of(), value);
    }

    static Node function(String name, Node... arguments) {
        return of(Kind.FUNCTION, name, List.of(arguments));
    }

    static Node infinity(String sign) {
        return leaf(Kind.INFINITY, sign);
    }

    boolean is(Kind wanted) {
        return kind == wanted;
    }

    boolean is(Kind wanted, String wantedText) {
        return kind == wanted && text.equals(wantedText);
    }

    boolean isScalar() {
        return kind.compareTo(Kind.RATIO) <= 0;
    }

    boolean isEquation() {
        return kind == Kind.RELATION && text.replace("=", "").isEmpty();
    }

    Node first() {
        return parts.get(0);
    }

    Node last() {
        return parts.get(parts.size() - 1);
    }

    /** Returns whether this or any part of it passes a test. A product of matrices shares parts, so it has a price. */
    boolean has(Predicate<Node> test, Budget budget) {
        budget.spend(1);
        if (test.test(this)) {
            return true;
        }
        for (Node part : parts) {
            if (part.has(test, budget)) {
                return true;
            }
        }
        return false;
    }

    boolean isConstant(Budget budget) {
        return !has(node -> node.is(Kind.VARIABLE), budget);
    }

    void addVariables(Set<String> names, Budget budget) {
        budget.spend(1);
        if (kind == Kind.VARIABLE) {
            names.add(text);
        }
        for (Node part : parts) {
            part.addVariables(names, budget);
        }
    }
}
