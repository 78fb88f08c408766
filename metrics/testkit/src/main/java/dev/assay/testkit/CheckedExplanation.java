package dev.assay.testkit;

import dev.assay.api.Explanation;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;

/** Refuses a part of an explanation that could not be drawn. */
final class CheckedExplanation implements Explanation {
    private final Consumer<String> said;

    CheckedExplanation(Consumer<String> said) {
        this.said = said;
    }

    @Override
    public void note(String text) {
        said.accept(Objects.requireNonNull(text));
    }

    @Override
    public void table(String title, List<String> columns, List<List<Object>> rows) {
        said.accept(title + columns + rows);
        for (List<Object> row : rows) {
            requireSize(title, columns.size(), row.size());
        }
    }

    @Override
    public void matches(String title, List<String> tokens, boolean[] matched) {
        said.accept(title + tokens);
        requireSize(title, tokens.size(), matched.length);
    }

    @Override
    public void heat(String title, List<String> tokens, double[] values) {
        said.accept(title + tokens);
        requireSize(title, tokens.size(), values.length);
    }

    @Override
    public void matrix(
            String title, List<String> rowLabels, List<String> columnLabels, double[] values, boolean[] marked) {
        requireSize(title, rowLabels.size() * columnLabels.size(), values.length);
        requireSize(title, values.length, marked.length);
        said.accept(title + rowLabels + columnLabels);
    }

    private static void requireSize(String title, int expected, int actual) {
        if (actual != expected) {
            throw new AssertionError("\"" + title + "\" has " + actual + " values where " + expected + " belong");
        }
    }
}
