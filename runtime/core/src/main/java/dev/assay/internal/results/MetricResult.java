package dev.assay.internal.results;

import dev.assay.api.Descriptor;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;

/** One metric's result on the corpus or on a group. */
public record MetricResult(
        String signature, Descriptor descriptor, double score, Map<String, Double> values, Optional<Range> ci95) {

    /** Returns a score by its key, or a value by a name such as {@code rouge1.recall}. */
    public static OptionalDouble figure(Map<String, MetricResult> results, String name) {
        MetricResult owner = results.get(keyOf(results.keySet(), name));
        if (owner == null) {
            return OptionalDouble.empty();
        }
        Double figure = results.containsKey(name)
                ? Double.valueOf(owner.score)
                : owner.values.get(name.substring(name.lastIndexOf('.') + 1));
        return figure == null ? OptionalDouble.empty() : OptionalDouble.of(figure);
    }

    /** Returns the key of the metric that a figure's name belongs to. A key may itself hold a dot. */
    public static String keyOf(Set<String> keys, String name) {
        return keys.contains(name) ? name : name.substring(0, Math.max(0, name.lastIndexOf('.')));
    }
}
