package dev.assay.metrics.math;

import dev.assay.metrics.math.Node.Kind;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Compares sets of real numbers, written as intervals, inequalities or their unions. Two are the same if they agree on
 * every end that either names, and on a point in each stretch between and beyond those.
 */
final class Regions {
    private final Budget budget;
    private final List<Value> ends = new ArrayList<>();
    private final Set<String> variables = new HashSet<>();

    private Regions(Budget budget) {
        this.budget = budget;
    }

    static boolean same(Node a, Node b, Budget budget) {
        if (!isRegion(a) && !isRegion(b)) {
            return false;
        }
        Regions regions = new Regions(budget);
        if (!regions.addEnds(a) || !regions.addEnds(b) || regions.variables.size() > 1) {
            return false;
        }
        List<Value> probes = regions.probes();
        return regions.members(a, probes).equals(regions.members(b, probes));
    }

    /** (1, 2) alone may be a point, and 1, 2 a list. They are regions only beside something that surely is one. */
    static boolean isRegion(Node node) {
        return switch (node.kind()) {
            case SET_OPERATION -> true;
            case RELATION -> !node.isEquation();
            case LIST -> node.parts().stream().anyMatch(part -> part.is(Kind.RELATION) && isRegion(part));
            default -> false;
        };
    }

    /** Returns false for anything that is no set of real numbers with constant ends. */
    private boolean addEnds(Node node) {
        return switch (node.kind()) {
            case SET_OPERATION, LIST, SET -> node.parts().stream().allMatch(this::addEnds);
            case BRACKETS ->
                node.parts().size() == 2
                        && addEnd(node.first())
                        && addEnd(node.last())
                        && compare(node.first(), node.last(), Map.of()) < 0;
            case RELATION ->
                node.text().equals("∈")
                        ? node.first().is(Kind.VARIABLE) && addVariable(node.first()) && addEnds(node.last())
                        : node.text().indexOf('∈') < 0 && addBounds(node);
            default -> node.isScalar() && addEnd(node);
        };
    }

    /** One part has the variable, in a line such as 2x + 1 or in its absolute value. The others are bounds. */
    private boolean addBounds(Node relation) {
        List<Node> subjects = relation.parts().stream()
                .filter(part -> !part.isConstant(budget))
                .toList();
        if (subjects.size() != 1 || !addVariable(subjects.get(0))) {
            return false;
        }
        boolean absolute = subjects.get(0).is(Kind.FUNCTION, "abs");
        Node line = absolute ? subjects.get(0).first() : subjects.get(0);
        if (!isLine(line)) {
            return false;
        }
        Value offset = valueOf(line, at(Value.ZERO));
        Value run = valueOf(line, at(Value.ONE)).minus(offset, budget).reciprocal();
        for (Node bound : relation.parts()) {
            if (bound.is(Kind.INFINITY) || !bound.isConstant(budget)) {
                continue;
            }
            if (!bound.isScalar()) {
                return false;
            }
            Value level = valueOf(bound, Map.of());
            for (Value each : absolute ? List.of(level, level.negate()) : List.of(level)) {
                ends.add(each.minus(offset, budget).times(run, budget));
            }
        }
        return true;
    }

    private boolean isLine(Node node) {
        return switch (node.kind()) {
            case VARIABLE -> true;
            case SUM, NEGATIVE -> node.parts().stream().allMatch(this::isLine);
            case PRODUCT ->
                node.parts().stream().filter(part -> !part.isConstant(budget)).count() <= 1
                        && node.parts().stream().allMatch(this::isLine);
            default -> node.isScalar() && node.isConstant(budget);
        };
    }

    private boolean addVariable(Node subject) {
        subject.addVariables(variables, budget);
        return variables.size() == 1;
    }

    private boolean addEnd(Node end) {
        if (end.isScalar() && end.isConstant(budget)) {
            Value value = valueOf(end, Map.of());
            ends.add(value);
            return value.isReal();
        }
        return end.is(Kind.INFINITY);
    }

    /** Inserts each end in its place, since a comparison that allows for errors is no order that a sort would accept. */
    private List<Value> probes() {
        List<Value> sorted = new ArrayList<>(List.of(Value.ZERO));
        for (Value end : ends) {
            int place = 0;
            while (place < sorted.size() && sorted.get(place).minus(end, budget).signum() < 0) {
                place++;
            }
            if (place == sorted.size() || sorted.get(place).minus(end, budget).signum() > 0) {
                sorted.add(place, end);
            }
        }
        List<Value> probes = new ArrayList<>(sorted);
        probes.add(sorted.get(0).minus(Value.ONE, budget));
        probes.add(sorted.get(sorted.size() - 1).plus(Value.ONE, budget));
        for (int i = 1; i < sorted.size(); i++) {
            probes.add(sorted.get(i - 1)
                    .plus(sorted.get(i), budget)
                    .times(Value.of(2).reciprocal(), budget));
        }
        return probes;
    }

    /** "x > 1, x < 3" means both at once. Where no number could meet them all, as in "x < 1 and x > 3", it means either. */
    private List<Boolean> members(Node node, List<Value> probes) {
        if (node.is(Kind.LIST) && !node.text().equals("or")) {
            Node both = Node.of(Kind.SET_OPERATION, "∩", node.parts());
            List<Boolean> members = members(both, probes);
            if (members.contains(true)) {
                return members;
            }
        }
        return probes.stream().map(probe -> contains(node, probe)).toList();
    }

    private boolean contains(Node node, Value x) {
        budget.spend(1);
        List<Node> parts = node.parts();
        if (node.is(Kind.SET_OPERATION, "∩")) {
            return parts.stream().allMatch(part -> contains(part, x));
        }
        if (node.is(Kind.SET_OPERATION, "∖")) {
            return contains(node.first(), x) && parts.stream().skip(1).noneMatch(part -> contains(part, x));
        }
        return switch (node.kind()) {
            case SET_OPERATION, LIST, SET -> parts.stream().anyMatch(part -> contains(part, x));
            case BRACKETS ->
                holds(node.text().charAt(0) == '[' ? '≤' : '<', compare(node.first(), x))
                        && holds(node.text().charAt(1) == ']' ? '≥' : '>', compare(node.last(), x));
            case RELATION -> node.text().equals("∈") ? contains(node.last(), x) : holds(node, at(x));
            default -> compare(node, x) == 0;
        };
    }

    private boolean holds(Node relation, Map<String, Value> point) {
        for (int i = 0; i < relation.text().length(); i++) {
            if (!holds(
                    relation.text().charAt(i),
                    compare(relation.parts().get(i), relation.parts().get(i + 1), point))) {
                return false;
            }
        }
        return true;
    }

    private static boolean holds(char relation, int order) {
        return switch (relation) {
            case '<' -> order < 0;
            case '≤' -> order <= 0;
            case '>' -> order > 0;
            case '≥' -> order >= 0;
            case '≠' -> order != 0;
            default -> order == 0;
        };
    }

    private int compare(Node a, Node b, Map<String, Value> point) {
        return a.is(Kind.INFINITY) || b.is(Kind.INFINITY)
                ? side(a) - side(b)
                : valueOf(a, point).minus(valueOf(b, point), budget).signum();
    }

    private int compare(Node end, Value x) {
        return end.is(Kind.INFINITY)
                ? side(end)
                : valueOf(end, Map.of()).minus(x, budget).signum();
    }

    private static int side(Node node) {
        return node.is(Kind.INFINITY, "-") ? -1 : node.is(Kind.INFINITY) ? 1 : 0;
    }

    private Map<String, Value> at(Value x) {
        return Map.of(variables.iterator().next(), x);
    }

    private Value valueOf(Node node, Map<String, Value> point) {
        return new Evaluation(point, Evaluation.Reading.PLAIN, budget).of(node);
    }
}
