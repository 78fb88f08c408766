package dev.assay.internal.sums;

import dev.assay.internal.spec.OpenMetric;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Where everything stands among a row's statistics: for each system, each metric's statistics and then a 1 if
 * the metric is defined on the row. Outside a comparison there is one system.
 */
public final class RowLayout {
    private final List<OpenMetric> metrics;
    private final int systems;
    private final int[] offsets;
    private final @Nullable RowLayout narrow;

    public RowLayout(List<OpenMetric> metrics, int systems) {
        this(metrics, systems, null);
    }

    private RowLayout(List<OpenMetric> metrics, int systems, @Nullable RowLayout narrow) {
        this.narrow = narrow;
        this.metrics = List.copyOf(metrics);
        this.systems = systems;
        this.offsets = new int[metrics.size() + 1];
        for (int m = 0; m < metrics.size(); m++) {
            offsets[m + 1] = offsets[m] + metrics.get(m).width() + 1;
        }
    }

    RowLayout widenedTo(List<OpenMetric> wider) {
        return new RowLayout(wider, systems, this);
    }

    /** Returns the layout in which rows are measured, which lacks any {@link CategoryStatistics}. */
    public RowLayout narrow() {
        return narrow == null ? this : narrow;
    }

    public List<OpenMetric> metrics() {
        return metrics;
    }

    public int systems() {
        return systems;
    }

    public int width() {
        return systems * systemWidth();
    }

    public int systemWidth() {
        return offsets[offsets.length - 1];
    }

    /** Numbers every score of a row: each metric of the first system, then those of the next. */
    public int slot(int system, int metric) {
        return system * metrics.size() + metric;
    }

    /** Returns where the count of the rows on which a metric is defined stands. */
    public int countOffset(int system, int metric) {
        return offset(system, metric) + metrics.get(metric).width();
    }

    /** Returns one system's statistics by metric key, and then by name. */
    public Map<String, Map<String, Double>> named(double[] statistics) {
        Map<String, Map<String, Double>> byKey = new LinkedHashMap<>();
        for (int m = 0; m < metrics.size(); m++) {
            Map<String, Double> byName = new LinkedHashMap<>();
            int place = offsets[m];
            for (String name : metrics.get(m).layout().statisticNames()) {
                byName.put(name, statistics[place++]);
            }
            byKey.put(metrics.get(m).key(), byName);
        }
        return byKey;
    }

    public int offset(int system, int metric) {
        return system * systemWidth() + offsets[metric];
    }
}
