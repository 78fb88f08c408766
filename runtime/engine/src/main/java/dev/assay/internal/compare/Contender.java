package dev.assay.internal.compare;

import dev.assay.internal.report.MetricResult;
import dev.assay.internal.report.Summary;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One system's results. The baseline has no differences.
 *
 * @param label the name for people, without the folder that all systems share
 */
public record Contender(
        String name, String label, Map<String, MetricResult> metrics, Map<String, Difference> differences) {
    public MetricResult result(String key) {
        return Objects.requireNonNull(metrics.get(key));
    }

    Map<String, Object> toTree(boolean signed) {
        Map<String, Object> trees = new LinkedHashMap<>();
        metrics.forEach((key, result) -> {
            Map<String, @Nullable Object> tree = new LinkedHashMap<>(Summary.toTree(result, signed));
            Difference difference = differences.get(key);
            tree.put("delta", difference == null ? null : difference.delta());
            tree.put(
                    "delta_ci95",
                    difference == null
                            ? null
                            : List.of(difference.ci95().low(), difference.ci95().high()));
            tree.put("p_value", difference == null ? null : difference.pValue());
            tree.put("p_adjusted", difference == null ? null : difference.pAdjusted());
            trees.put(key, tree);
        });
        Map<String, Object> tree = new LinkedHashMap<>();
        tree.put("name", name);
        tree.put("metrics", trees);
        return tree;
    }
}
