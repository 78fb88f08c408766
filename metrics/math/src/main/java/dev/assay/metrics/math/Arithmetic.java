package dev.assay.metrics.math;

import dev.assay.metrics.math.Node.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;

/** Builds sums and products. Those of matrices are written out entry by entry, so that only scalars are ever evaluated. */
final class Arithmetic {
    private Arithmetic() {}

    static Node negative(Node node, Budget budget) {
        if (node.is(Kind.INFINITY)) {
            return Node.infinity(node.text().equals("-") ? "+" : "-");
        }
        if (node.is(Kind.NUMBER)) {
            return Node.number(node.value().negate());
        }
        return node.is(Kind.MATRIX)
                ? times(Node.number(Rational.of(-1)), node, budget)
                : Node.of(Kind.NEGATIVE, scalar(node));
    }

    static Node sum(List<Node> terms, Budget budget) {
        return combine(Kind.SUM, terms, budget);
    }

    static Node product(List<Node> factors, Budget budget) {
        return combine(Kind.PRODUCT, factors, budget);
    }

    static Node scalar(Node node) {
        if (!node.isScalar()) {
            throw new Unreadable("it does arithmetic on something that is no number");
        }
        return node;
    }

    private static Node combine(Kind kind, List<Node> parts, Budget budget) {
        if (parts.size() == 1) {
            return parts.get(0);
        }
        boolean scalars = true;
        for (Node part : parts) {
            scalars &= !part.is(Kind.MATRIX) && scalar(part).isScalar();
        }
        if (scalars) {
            return Node.of(kind, "", parts);
        }
        Node result = parts.get(0);
        for (Node next : parts.subList(1, parts.size())) {
            result = kind == Kind.SUM ? plus(result, next, budget) : times(result, next, budget);
        }
        return result;
    }

    private static Node plus(Node a, Node b, Budget budget) {
        require(a.is(Kind.MATRIX) && b.is(Kind.MATRIX) && height(a) == height(b) && width(a) == width(b));
        return matrix(height(a), width(a), budget, (r, c) -> Node.of(Kind.SUM, entry(a, r, c), entry(b, r, c)));
    }

    private static Node times(Node a, Node b, Budget budget) {
        if (a.isScalar() && b.isScalar()) {
            return Node.of(Kind.PRODUCT, a, b);
        }
        if (a.isScalar() || b.isScalar()) {
            Node matrix = a.isScalar() ? b : a;
            Node factor = a.isScalar() ? a : b;
            return matrix(
                    height(matrix),
                    width(matrix),
                    budget,
                    (r, c) -> Node.of(Kind.PRODUCT, factor, entry(matrix, r, c)));
        }
        require(width(a) == height(b));
        return matrix(height(a), width(b), budget, (r, c) -> {
            budget.spend(width(a));
            List<Node> terms = new ArrayList<>();
            for (int k = 0; k < width(a); k++) {
                terms.add(Node.of(Kind.PRODUCT, entry(a, r, k), entry(b, k, c)));
            }
            return Node.of(Kind.SUM, "", terms);
        });
    }

    private static Node matrix(int height, int width, Budget budget, BiFunction<Integer, Integer, Node> entry) {
        budget.spend((long) height * width);
        List<Node> rows = new ArrayList<>();
        for (int r = 0; r < height; r++) {
            List<Node> row = new ArrayList<>();
            for (int c = 0; c < width; c++) {
                row.add(entry.apply(r, c));
            }
            rows.add(Node.of(Kind.BRACKETS, "[]", row));
        }
        return Node.of(Kind.MATRIX, "", rows);
    }

    private static void require(boolean shapesFit) {
        if (!shapesFit) {
            throw new Unreadable("its matrices' shapes do not fit");
        }
    }

    private static Node entry(Node matrix, int row, int column) {
        return matrix.parts().get(row).parts().get(column);
    }

    private static int height(Node matrix) {
        return matrix.parts().size();
    }

    private static int width(Node matrix) {
        return matrix.first().parts().size();
    }
}
