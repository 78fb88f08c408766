package dev.assay.internal.results;

import java.util.BitSet;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One part of an explanation. */
public sealed interface Block {
    /** Returns the block as JSON has it. */
    Map<String, @Nullable Object> toTree();

    record Note(String text) implements Block {
        @Override
        public Map<String, @Nullable Object> toTree() {
            return Trees.object("type", "note", "text", text);
        }
    }

    /** Cells are texts or numbers. */
    record Grid(String title, List<String> columns, List<List<Object>> rows) implements Block {
        @Override
        public Map<String, @Nullable Object> toTree() {
            return Trees.object("type", "table", "title", title, "columns", columns, "rows", rows);
        }
    }

    /** {@code asWritten} says that the tokens are pieces of a text, which join with nothing between them. */
    record Matches(String title, List<String> tokens, BitSet matched, boolean asWritten) implements Block {
        @Override
        public Map<String, @Nullable Object> toTree() {
            Map<String, @Nullable Object> tree = Trees.object(
                    "type",
                    "matches",
                    "title",
                    title,
                    "tokens",
                    tokens,
                    "matched",
                    matched.stream().boxed().toList());
            if (asWritten) {
                tree.put("as_written", true);
            }
            return tree;
        }
    }

    record Heat(String title, List<String> tokens, List<Double> values) implements Block {
        @Override
        public Map<String, @Nullable Object> toTree() {
            return Trees.object("type", "heat", "title", title, "tokens", tokens, "values", values);
        }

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
        @Override
        public Map<String, @Nullable Object> toTree() {
            return Trees.object(
                    "type",
                    "matrix",
                    "title",
                    title,
                    "rows",
                    rowLabels,
                    "columns",
                    columnLabels,
                    "values",
                    values,
                    "marked",
                    marked.stream().boxed().toList());
        }

        public double value(int row, int column) {
            return values.get(row * columnLabels.size() + column);
        }

        public boolean isMarked(int row, int column) {
            return marked.get(row * columnLabels.size() + column);
        }
    }
}
