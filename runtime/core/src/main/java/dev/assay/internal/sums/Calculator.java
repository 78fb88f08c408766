package dev.assay.internal.sums;

import dev.assay.api.Message;
import dev.assay.api.Scores;
import dev.assay.api.Totals;
import dev.assay.internal.spec.OpenMetric;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Asks one metric for the score of some statistics. It holds the last answer, so each thread needs its own. */
public final class Calculator implements Totals, Scores {
    private final OpenMetric metric;
    private final int width;
    private final int categoryStatistics;
    private final double[] values;
    private double[] statistics = new double[0];
    private int offset;
    private double score;
    private @Nullable Warnings warnings;

    public Calculator(OpenMetric metric) {
        this.metric = metric;
        this.width = metric.width();
        this.categoryStatistics =
                width - metric.scorer().layout().statisticNames().size();
        this.values = new double[metric.layout().valueNames().size()];
    }

    /** Sends the metric's warnings about whole scores there. Until then they are dropped. */
    public void warnInto(Warnings warnings) {
        this.warnings = warnings;
    }

    /** Scores the sums that start at an offset. The score is NaN if no row among them was defined. */
    public double ofSums(double[] sums, int offset) {
        return calculate(sums, offset, false);
    }

    public double ofRow(double[] statistics, int offset) {
        return calculate(statistics, offset, true);
    }

    /** Returns a value that came with the last score. */
    public double lastValue(int index) {
        return values[index];
    }

    /** Returns the values that came with the last score, by name. */
    public Map<String, Double> lastValues() {
        Map<String, Double> named = new LinkedHashMap<>();
        for (String name : metric.layout().valueNames()) {
            named.put(name, values[named.size()]);
        }
        return Collections.unmodifiableMap(named);
    }

    @Override
    public double get(int statistic) {
        return statistics[offset + Objects.checkIndex(statistic, width)];
    }

    @Override
    public int categoryStatistics() {
        return categoryStatistics;
    }

    @Override
    public long rows() {
        return (long) statistics[offset + width];
    }

    @Override
    public void score(double score) {
        this.score = score;
    }

    @Override
    public void value(int index, double value) {
        values[index] = value;
    }

    @Override
    public void warn(String code, String message) {
        warn(code, Message.of(message));
    }

    @Override
    public void warn(String code, Message message) {
        if (warnings != null) {
            warnings.addGeneral(code, message);
        }
    }

    private double calculate(double[] statistics, int offset, boolean row) {
        this.statistics = statistics;
        this.offset = offset;
        score = Double.NaN;
        Arrays.fill(values, Double.NaN);
        try {
            if (rows() > 0 && row) {
                metric.scorer().scoreRow(this, this);
            } else if (rows() > 0) {
                metric.scorer().score(this, this);
            }
        } catch (RuntimeException | LinkageError | AssertionError e) {
            throw metric.installed().failure("to score its statistics", e);
        }
        return score;
    }
}
