package dev.assay.testkit;

import dev.assay.api.Layout;
import dev.assay.api.Scores;
import dev.assay.api.Totals;
import java.util.Arrays;
import java.util.Objects;
import java.util.function.Consumer;

/** Hands a scorer some totals, and keeps what it makes of them. */
final class RecordedScores implements Totals, Scores {
    private final double[] sums;
    private final int width;
    private final Consumer<String> said;
    private final double[] scoreAndValues;

    RecordedScores(double[] sums, Layout layout, Consumer<String> said) {
        this.said = said;
        this.width = layout.statisticNames().size();
        this.sums = sums;
        this.scoreAndValues = new double[1 + layout.valueNames().size()];
        Arrays.fill(scoreAndValues, Double.NaN);
    }

    double[] scoreAndValues() {
        return scoreAndValues;
    }

    @Override
    public double get(int statistic) {
        return sums[Objects.checkIndex(statistic, sums.length - 1)];
    }

    @Override
    public int categoryStatistics() {
        return sums.length - 1 - width;
    }

    @Override
    public long rows() {
        return (long) sums[sums.length - 1];
    }

    @Override
    public void score(double score) {
        scoreAndValues[0] = score;
    }

    @Override
    public void value(int index, double value) {
        scoreAndValues[1 + Objects.checkIndex(index, scoreAndValues.length - 1)] = value;
    }

    @Override
    public void warn(String code, String message) {
        said.accept(message);
    }
}
