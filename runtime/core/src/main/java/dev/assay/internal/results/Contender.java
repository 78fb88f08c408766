package dev.assay.internal.results;

import java.util.Map;
import java.util.Objects;

/**
 * One of several systems, with its results.
 *
 * @param label the name for people, without the folder that all systems share
 * @param differences by metric, from the baseline; the baseline has none, and nor has any system in a ranking
 */
public record Contender(
        String name, String label, Map<String, MetricResult> metrics, Map<String, Difference> differences) {

    public MetricResult result(String key) {
        return Objects.requireNonNull(metrics.get(key));
    }

    public Difference difference(String key) {
        return Objects.requireNonNull(differences.get(key));
    }
}
