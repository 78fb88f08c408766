package dev.assay.testkit;

import dev.assay.api.Stats;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.IntFunction;

/** Keeps the statistics of one batch. */
final class RecordedStats implements Stats {
    private final double[][] statistics;
    private final boolean[] undefined;
    private final int width;
    private final IntFunction<String> describeRow;

    RecordedStats(int rows, int width, IntFunction<String> describeRow) {
        this.statistics = new double[rows][width + 1];
        this.undefined = new boolean[rows];
        this.width = width;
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
    }

    @Override
    public void undefined(int row, String code, String message) {
        undefined[row] = true;
    }

    List<double[]> rows() {
        List<double[]> rows = new ArrayList<>();
        for (int row = 0; row < statistics.length; row++) {
            statistics[row][width] = 1;
            rows.add(undefined[row] ? new double[width + 1] : statistics[row]);
        }
        return rows;
    }
}
