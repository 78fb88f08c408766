package dev.assay.testkit;

import dev.assay.api.Layout;
import dev.assay.api.Stats;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.IntFunction;

/** Keeps the statistics of one batch. */
final class RecordedStats implements Stats {
    private final double[][] statistics;
    private final boolean[] undefined;
    private final int width;
    private final String[][] texts;
    private final Consumer<String> said;
    private final IntFunction<String> describeRow;
    private final List<String> categories;

    /** {@code said} hears all that could reach a user. {@code categories} holds those met so far, by any thread. */
    RecordedStats(
            int rows, Layout layout, List<String> categories, IntFunction<String> describeRow, Consumer<String> said) {
        this.width = layout.statisticNames().size();
        this.texts = new String[rows][layout.textNames().size()];
        this.said = said;
        this.statistics = new double[rows][width + 2];
        this.categories = categories;
        this.undefined = new boolean[rows];

        this.describeRow = describeRow;
    }

    @Override
    public void set(int row, int statistic, double value) {
        if (Double.isNaN(value)) {
            throw new AssertionError("statistic " + statistic + " of " + describeRow.apply(row)
                    + " is NaN. Score the row, or declare it undefined.");
        }
        statistics[row][Objects.checkIndex(statistic, width)] = value;
    }

    @Override
    public void warn(int row, String code, String message) {
        Objects.checkIndex(row, statistics.length);
        said.accept(message);
    }

    @Override
    public void undefined(int row, String code, String message) {
        undefined[row] = true;
        said.accept(message);
    }

    @Override
    public void text(int row, int text, String value) {
        if (text < 0 || text >= texts[row].length) {
            throw new AssertionError("text " + text + " is not in the layout. Name it with Layout.withTexts.");
        }
        texts[row][text] = Objects.requireNonNull(value, "a text");
        said.accept(value);
    }

    @Override
    public void category(int row, String category) {
        synchronized (categories) {
            if (!categories.contains(category)) {
                categories.add(category);
            }
            statistics[row][width] = categories.indexOf(category) + 1.0;
        }
    }

    List<List<String>> texts() {
        return Arrays.stream(texts).map(Arrays::asList).toList();
    }

    List<double[]> rows() {
        List<double[]> rows = new ArrayList<>();
        for (int row = 0; row < statistics.length; row++) {
            statistics[row][width + 1] = 1;
            rows.add(undefined[row] ? new double[width + 2] : statistics[row]);
        }
        return rows;
    }
}
