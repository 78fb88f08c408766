package dev.assay.internal.spec;

import dev.assay.api.Descriptor;
import dev.assay.api.Layout;
import dev.assay.api.Scorer;
import java.util.ArrayList;
import java.util.List;

/** A metric that is ready to measure, under the key that the report gives it. */
public record OpenMetric(String key, String signature, Installed installed, Scorer scorer, Layout layout) {
    public Descriptor descriptor() {
        return installed.descriptor();
    }

    /** Returns the number of statistics. */
    public int width() {
        return layout.statisticNames().size();
    }

    /** Returns the names that gates and per-row output use: the key, then {@code key.value} for each value. */
    public List<String> figureNames() {
        List<String> names = new ArrayList<>(List.of(key));
        for (String value : layout.valueNames()) {
            names.add(key + "." + value);
        }
        return names;
    }
}
