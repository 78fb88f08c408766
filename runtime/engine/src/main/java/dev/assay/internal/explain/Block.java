package dev.assay.internal.explain;

import java.util.BitSet;
import java.util.List;

/** One part of an explanation. */
public sealed interface Block {
    record Note(String text) implements Block {}

    /** Cells are texts or numbers. */
    record Grid(String title, List<String> columns, List<List<Object>> rows) implements Block {}

    record Matches(String title, List<String> tokens, BitSet matched) implements Block {}

    record Heat(String title, List<String> tokens, List<Double> values) implements Block {
        /** Returns each token's value as a share of the highest finite one. */
        public double[] shades() {
            double highest = values.stream()
                    .filter(Double::isFinite)
                    .max(Double::compare)
                    .orElse(0.0);
            return values.stream()
                    .mapToDouble(value -> value > highest ? 1 : value > 0 ? value / highest : 0)
                    .toArray();
        }
    }

    /** Values and marks hold one row after another. */
    record Matrix(String title, List<String> rowLabels, List<String> columnLabels, List<Double> values, BitSet marked)
            implements Block {
        public double value(int row, int column) {
            return values.get(row * columnLabels.size() + column);
        }

        public boolean isMarked(int row, int column) {
            return marked.get(row * columnLabels.size() + column);
        }
    }
}
