package dev.assay.internal.sums;

import dev.assay.api.Scorer;
import dev.assay.internal.samples.SampledScorer;
import dev.assay.internal.spec.OpenMetric;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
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
    private final List<List<OpenMetric>> bySystem;
    private final int systems;
    private final int[] offsets;
    private final @Nullable RowLayout narrow;

    public RowLayout(List<OpenMetric> metrics, int systems) {
        this(Collections.nCopies(systems, List.copyOf(metrics)), null);
    }

    /** Each system has the same metrics, but with a model of its own. */
    public RowLayout(List<List<OpenMetric>> bySystem) {
        this(bySystem, null);
    }

    private RowLayout(List<List<OpenMetric>> bySystem, @Nullable RowLayout narrow) {
        this.narrow = narrow;
        this.bySystem = bySystem;
        this.metrics = bySystem.get(0);
        this.systems = bySystem.size();
        this.offsets = new int[metrics.size() + 1];
        for (int m = 0; m < metrics.size(); m++) {
            offsets[m + 1] = offsets[m] + metrics.get(m).width() + 1;
        }
    }

    RowLayout widenedTo(List<OpenMetric> wider) {
        return new RowLayout(Collections.nCopies(systems, List.copyOf(wider)), this);
    }

    /** Returns the layout in which rows are measured, which lacks any {@link CategoryStatistics}. */
    public RowLayout narrow() {
        return narrow == null ? this : narrow;
    }

    public List<OpenMetric> metrics() {
        return metrics;
    }

    /** Returns a metric as one system has it, with that system's model. */
    public OpenMetric metric(int system, int metric) {
        RowLayout own = narrow != null && narrow.scorers(metric).size() > 1 ? narrow : this;
        return own.bySystem.get(system).get(metric);
    }

    /** Returns a metric's one scorer, or one for each system if each has a model of its own. */
    public List<Scorer> scorers(int metric) {
        List<Scorer> scorers = new ArrayList<>();
        for (List<OpenMetric> own : bySystem) {
            scorers.add(own.get(metric).scorer());
        }
        return Collections.frequency(scorers, scorers.get(0)) == systems ? scorers.subList(0, 1) : scorers;
    }

    /** Returns whether some metric scores questions by their samples. */
    public boolean hasSamples() {
        for (OpenMetric metric : metrics) {
            if (metric.scorer() instanceof SampledScorer) {
                return true;
            }
        }
        return false;
    }

    /** Returns whether every system has the same statistics. */
    public boolean areAlike(double[] statistics) {
        int own = systemWidth();
        return Arrays.equals(statistics, 0, width() - own, statistics, own, width());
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
