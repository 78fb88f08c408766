package dev.assay;

import dev.assay.api.Descriptor;
import dev.assay.internal.results.Range;
import dev.assay.internal.results.Trees;
import dev.assay.spi.render.Cell;
import dev.assay.spi.render.Figures;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One metric's result on the corpus or on a group. */
record MetricResult(
        String signature, Descriptor descriptor, double score, Map<String, Double> values, Optional<Range> ci95)
        implements Report.Result {

    /** Returns a score by its key, or a value by a name such as {@code rouge1.recall}. */
    static @Nullable Double figure(Map<String, ? extends Report.Result> results, String name) {
        Report.Result owner = results.get(keyOf(results.keySet(), name));
        if (owner == null || results.containsKey(name)) {
            return owner == null ? null : owner.score();
        }
        return owner.values().get(name.substring(name.lastIndexOf('.') + 1));
    }

    /** Returns the key of the metric that a figure's name belongs to. A key may itself hold a dot. */
    static String keyOf(Set<String> keys, String name) {
        return keys.contains(name) ? name : name.substring(0, Math.max(0, name.lastIndexOf('.')));
    }

    static Map<String, Map<String, @Nullable Object>> trees(Map<String, MetricResult> results, boolean signed) {
        Map<String, Map<String, @Nullable Object>> trees = new LinkedHashMap<>();
        for (Map.Entry<String, MetricResult> result : results.entrySet()) {
            trees.put(result.getKey(), result.getValue().tree(signed));
        }
        return trees;
    }

    Map<String, @Nullable Object> tree(boolean signed) {
        Map<String, @Nullable Object> tree = signed ? Trees.object("signature", signature) : Trees.object();
        tree.put("score", score);
        if (ci95.isPresent()) {
            tree.put("ci95", ci95.get().ends());
        }
        tree.put("values", values);
        return tree;
    }

    Range interval() {
        return ci95.orElse(Range.NONE);
    }

    /** Returns the score, signed so that more is better. */
    double merit() {
        return descriptor.higherIsBetter() ? score : -score;
    }

    /** Returns the start of a record: the key, the score and the interval's ends. */
    List<?> figures(String key) {
        return List.of(key, score, interval().low(), interval().high());
    }

    int decimals() {
        return Figures.decimals(descriptor, score);
    }

    /** Returns the score, with its interval if it has one. */
    Cell cell(int decimals) {
        return ci95.isEmpty() ? Cell.figure(Figures.fixed(score, decimals)) : Scores.cell(score, interval(), decimals);
    }

    String direction() {
        return descriptor.higherIsBetter() ? "" : "lower is better";
    }

    /** Returns each value after its name. */
    List<String> details() {
        List<String> details = new ArrayList<>();
        for (Map.Entry<String, Double> value : values.entrySet()) {
            details.add(value.getKey() + " " + Figures.brief(value.getValue()));
        }
        return details;
    }
}
