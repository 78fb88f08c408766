package dev.assay.metrics.math;

import dev.assay.metrics.math.Node.Kind;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Compares equations and inequalities. */
final class Relations {
    private final Equality equality;
    private final Sampling sampling;
    private final Budget budget;

    Relations(Equality equality, Sampling sampling, Budget budget) {
        this.equality = equality;
        this.sampling = sampling;
        this.budget = budget;
    }

    /** Returns the 3 of "x = 3" or of "1 + 2 = 3", or null for a relation that is itself the answer, as 2x + z = 1 is. */
    @Nullable
    Node valueGivenBy(Node relation) {
        if (relation.text().equals("∈")) {
            return isName(relation.first()) ? relation.last() : null;
        }
        if (!relation.isEquation()) {
            return null;
        }
        if (isName(relation.first()) || relation.parts().size() > 2 || relation.isConstant(budget)) {
            return relation.last();
        }
        return relation.last().is(Kind.VARIABLE) && relation.first().isConstant(budget) ? relation.first() : null;
    }

    boolean same(Node a, Node b) {
        if (a.isEquation() && b.isEquation()) {
            return sameEquations(a, b);
        }
        if (a.parts().size() != b.parts().size()) {
            return false;
        }
        if (a.parts().size() > 2) {
            return equality.inAnyOrder(links(a), links(b));
        }
        Node one = links(a).get(0);
        Node other = links(b).get(0);
        if (!one.text().equals(other.text())) {
            return false;
        }
        if (equality.same(one.first(), other.first()) && equality.same(one.last(), other.last())) {
            return true;
        }
        int sign = signOfRatio(one, other);
        return one.text().equals("≠") ? sign != 0 : sign > 0;
    }

    /** A chain is taken by its two ends. */
    private boolean sameEquations(Node a, Node b) {
        boolean sameSubject = a.first().isConstant(budget)
                || b.first().isConstant(budget)
                || a.first().is(Kind.WORDS)
                || b.first().is(Kind.WORDS)
                || (isSameFunction(a.first(), b.first()) && a.last().isConstant(budget))
                || equality.same(a.first(), b.first());
        if (sameSubject && valueGivenBy(a) != null && valueGivenBy(b) != null && equality.same(a.last(), b.last())) {
            return true;
        }
        return signOfRatio(a, b) != 0;
    }

    /** Two relations say the same if the differences of their sides keep a constant ratio. */
    private int signOfRatio(Node a, Node b) {
        Node one = difference(a);
        Node other = difference(b);
        return one == null || other == null ? 0 : sampling.signOfConstantRatio(one, other);
    }

    private @Nullable Node difference(Node relation) {
        return relation.first().isScalar() && relation.last().isScalar() && !relation.isConstant(budget)
                ? Node.of(Kind.SUM, relation.first(), Node.of(Kind.NEGATIVE, relation.last()))
                : null;
    }

    /** Splits a chain into relations of two sides, with the smaller side first. */
    private static List<Node> links(Node chain) {
        List<Node> links = new ArrayList<>();
        for (int i = 0; i < chain.text().length(); i++) {
            Node left = chain.parts().get(i);
            Node right = chain.parts().get(i + 1);
            links.add(
                    switch (chain.text().charAt(i)) {
                        case '>' -> Node.of(Kind.RELATION, "<", List.of(right, left));
                        case '≥' -> Node.of(Kind.RELATION, "≤", List.of(right, left));
                        default -> Node.of(Kind.RELATION, chain.text().substring(i, i + 1), List.of(left, right));
                    });
        }
        return links;
    }

    /** f(n) and f(x) name one function. */
    private static boolean isSameFunction(Node a, Node b) {
        int length = a.text().length();
        return length >= 4
                && length == b.text().length()
                && a.text().endsWith(")")
                && a.text().regionMatches(0, b.text(), 0, length - 2)
                && a.text().charAt(length - 3) == '('
                && Character.isLetter(a.text().charAt(length - 2))
                && Character.isLetter(b.text().charAt(length - 2));
    }

    /** A name says what was asked for: x, f(2), (p, q), "Area", or geometry's |AB| and AB:CD. */
    private boolean isName(Node node) {
        return switch (node.kind()) {
            case VARIABLE, WORDS -> true;
            case CONSTANT -> !node.text().equals("π");
            case BRACKETS -> node.parts().stream().allMatch(this::isName);
            default -> isInCapitals(node);
        };
    }

    private boolean isInCapitals(Node node) {
        budget.spend(1);
        return switch (node.kind()) {
            case VARIABLE -> Character.isUpperCase(node.text().charAt(0));
            case PRODUCT, RECIPROCAL, RATIO -> node.parts().stream().allMatch(this::isInCapitals);
            case FUNCTION -> node.text().equals("abs") && isInCapitals(node.first());
            default -> false;
        };
    }
}
