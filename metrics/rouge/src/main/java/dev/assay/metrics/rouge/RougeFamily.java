package dev.assay.metrics.rouge;

import dev.assay.api.Metric;
import dev.assay.api.MetricFamily;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Provides {@code rouge1} to {@code rouge9}, {@code rougeL}, {@code rougeLsum}, {@code rougeW}, {@code rougeS} and {@code rougeSU}. */
public final class RougeFamily implements MetricFamily {
    @Override
    public List<Metric> members() {
        List<Metric> members = new ArrayList<>();
        for (int n = 1; n <= 9; n++) {
            members.add(new Rouge(Rouge.Variant.N, n));
        }
        for (Rouge.Variant variant : Rouge.Variant.values()) {
            if (variant != Rouge.Variant.N) {
                members.add(new Rouge(variant, 0));
            }
        }
        return members;
    }

    @Override
    public Map<String, List<String>> shorthands() {
        return Map.of("rouge", List.of("rouge1", "rouge2", "rougeL", "rougeLsum"));
    }
}
