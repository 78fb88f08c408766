package dev.assay.metrics.math;

import dev.assay.metrics.math.Node.Kind;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;

/** Decides whether two answers say the same. It treats both sides alike. */
final class Equality {
    private final Budget budget;
    private final Sampling sampling;
    private final Relations relations;

    Equality(Budget budget) {
        this.budget = budget;
        this.sampling = new Sampling(budget);
        this.relations = new Relations(this, sampling, budget);
    }

    /** Throws {@link NoValue} or {@link Unreadable} if it cannot be worked out. */
    boolean same(Node a, Node b) {
        budget.spend(1);
        if (a.is(Kind.NUMBER) && b.is(Kind.NUMBER)) {
            return a.value().plus(b.value().negate(), budget).isZero();
        }
        if (a.kind() == b.kind() && !a.isScalar()) {
            return sameOfOneKind(a, b) || Regions.same(a, b, budget);
        }
        if (a.isScalar() && b.isScalar()) {
            return sameScalars(a, b);
        }
        return standsFor(a, b) || standsFor(b, a) || Regions.same(a, b, budget);
    }

    private boolean sameOfOneKind(Node a, Node b) {
        return switch (a.kind()) {
            case QUANTITY -> Units.agree(a.text(), b.text()) && same(a.first(), b.first());
            case TWO_WAYS -> same(a.first(), b.first());
            case RELATION -> relations.same(a, b);
            case LIST -> sameLists(a, b);
            case SET -> sameMembers(a.parts(), b.parts());
            case BRACKETS -> (a.text().equals(b.text()) || a.parts().size() > 2) && inOrder(a.parts(), b.parts());
            case MATRIX -> inOrder(a.parts(), b.parts());
            case SET_OPERATION ->
                a.text().equals(b.text())
                        && (a.text().equals("∖") ? inOrder(a.parts(), b.parts()) : inAnyOrder(a.parts(), b.parts()));
            default -> a.text().equals(b.text());
        };
    }

    private boolean sameLists(Node a, Node b) {
        // Between inequalities, "and" and "or" mean different things. Between values they do not.
        if (Regions.isRegion(a) && Set.of("andor", "orand").contains(a.text() + b.text())) {
            return false;
        }
        // A value that one side repeats is still one value, but 1, 1, 2 is not 1, 2, 2.
        return a.parts().size() == b.parts().size()
                ? inAnyOrder(a.parts(), b.parts())
                : sameMembers(a.parts(), b.parts());
    }

    /** Returns whether an answer is another way to write one of a different kind. */
    private boolean standsFor(Node a, Node b) {
        return switch (a.kind()) {
            case TWO_WAYS -> same(a.first(), b) || same(a.last(), b);
            case QUANTITY -> b.isScalar() && !b.is(Kind.PERCENT) && same(a.first(), b);
            case RELATION -> {
                Node end = relations.valueGivenBy(a);
                yield end != null && same(end, b);
            }
            case SET ->
                b.is(Kind.LIST)
                        ? sameMembers(a.parts(), b.parts())
                        : a.parts().size() == 1 && !b.is(Kind.TWO_WAYS) && same(a.first(), b);
            case LIST -> listStandsFor(a, b);
            case MATRIX -> b.is(Kind.BRACKETS) && inOrder(entries(a), b.parts());
            default -> false;
        };
    }

    /** "1, 2" and "x = 1, y = 2" are the point (1, 2). */
    private boolean listStandsFor(Node list, Node other) {
        if (list.text().equals("or")) {
            return false;
        }
        if (other.isEquation()
                && other.first().is(Kind.BRACKETS)
                && other.last().is(Kind.BRACKETS)) {
            List<Node> each = new ArrayList<>();
            for (int i = 0;
                    i
                            < Math.min(
                                    other.first().parts().size(),
                                    other.last().parts().size());
                    i++) {
                each.add(Node.of(
                        Kind.RELATION,
                        "=",
                        List.of(
                                other.first().parts().get(i),
                                other.last().parts().get(i))));
            }
            return list.first().isEquation() && inAnyOrder(list.parts(), each);
        }
        return other.is(Kind.BRACKETS, "()") && inOrder(coordinates(list.parts()), other.parts());
    }

    /** Puts "y = 2, x = 1" in the order of the alphabet. The values of one variable are no point's coordinates. */
    private static List<Node> coordinates(List<Node> items) {
        List<Node> named = items.stream()
                .filter(item -> item.isEquation() && item.first().is(Kind.VARIABLE))
                .sorted(Comparator.comparing(item -> item.first().text()))
                .toList();
        List<String> names =
                named.stream().map(item -> item.first().text()).distinct().toList();
        if (names.isEmpty()) {
            return items;
        }
        if (names.size() < items.size()) {
            return List.of();
        }
        return "abcdefghijklmnopqrstuvwxyz".contains(String.join("", names)) && !names.contains("w") ? named : items;
    }

    /** Returns a vector's entries, or any other matrix's rows. */
    private static List<Node> entries(Node matrix) {
        if (matrix.parts().size() == 1) {
            return matrix.first().parts();
        }
        return matrix.first().parts().size() == 1
                ? matrix.parts().stream().map(Node::first).toList()
                : matrix.parts();
    }

    private boolean sameScalars(Node a, Node b) {
        if (isOption(a) && isOption(b)) {
            return a.text().equalsIgnoreCase(b.text());
        }
        if (a.is(Kind.RATIO, "clock") && b.is(Kind.RATIO, "clock")) {
            return inOrder(a.parts(), b.parts());
        }
        int terms = a.is(Kind.RATIO) ? a.parts().size() : 2;
        if (terms != (b.is(Kind.RATIO) ? b.parts().size() : 2)) {
            return false;
        }
        if (terms > 2) {
            return inOrder(overFirst(a.parts()), overFirst(b.parts()));
        }
        if (a.is(Kind.SERIES) && b.is(Kind.SERIES, a.text()) && inOrder(a.parts(), b.parts())) {
            return true;
        }
        return isSameTree(a, b) || sampling.equal(a, b);
    }

    /** This settles even a pair whose value is out of reach. */
    private boolean isSameTree(Node a, Node b) {
        budget.spend(1);
        boolean same = a.kind() == b.kind()
                && a.text().equals(b.text())
                && a.value().equals(b.value())
                && a.parts().size() == b.parts().size();
        for (int i = 0; same && i < a.parts().size(); i++) {
            same = isSameTree(a.parts().get(i), b.parts().get(i));
        }
        return same;
    }

    private static boolean isOption(Node node) {
        return (node.is(Kind.VARIABLE) || node.is(Kind.CONSTANT))
                && node.text().length() == 1
                && "ABCDEabcde".contains(node.text());
    }

    private static List<Node> overFirst(List<Node> terms) {
        Node scale = Node.of(Kind.RECIPROCAL, terms.get(0));
        return terms.stream().map(term -> Node.of(Kind.PRODUCT, term, scale)).toList();
    }

    private boolean inOrder(List<Node> some, List<Node> others) {
        boolean same = some.size() == others.size();
        for (int i = 0; same && i < some.size(); i++) {
            same = same(some.get(i), others.get(i));
        }
        return same;
    }

    boolean inAnyOrder(List<Node> some, List<Node> others) {
        if (some.size() != others.size()) {
            return false;
        }
        List<Node> left = new ArrayList<>(others);
        for (Node item : some) {
            int partner = indexOf(item, left);
            if (partner < 0) {
                return false;
            }
            left.remove(partner);
        }
        return true;
    }

    private boolean sameMembers(List<Node> some, List<Node> others) {
        return some.stream().allMatch(item -> indexOf(item, others) >= 0)
                && others.stream().allMatch(item -> indexOf(item, some) >= 0);
    }

    private int indexOf(Node item, List<Node> items) {
        for (int i = 0; i < items.size(); i++) {
            if (same(item, items.get(i))) {
                return i;
            }
        }
        return -1;
    }
}
