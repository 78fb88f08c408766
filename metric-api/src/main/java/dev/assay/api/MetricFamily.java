package dev.assay.api;

import java.util.List;
import java.util.Map;

/** Several metrics from one provider. List the class in {@code META-INF/services/dev.assay.api.MetricFamily}. */
public interface MetricFamily {
    /** Returns the family's metrics. */
    List<Metric> members();

    /** Returns ids that stand for several members, each of which receives the options given. */
    default Map<String, List<String>> shorthands() {
        return Map.of();
    }
}
