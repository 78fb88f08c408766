package dev.assay.internal.spec;

import dev.assay.api.Descriptor;
import dev.assay.api.Layout;
import dev.assay.api.Scorer;

/** A metric that is ready to measure, under the key that the report gives it. */
public record OpenMetric(String key, String signature, Installed installed, Scorer scorer, Layout layout) {
    public Descriptor descriptor() {
        return installed.descriptor();
    }

    /** Returns the number of statistics. */
    public int width() {
        return layout.statisticNames().size();
    }
}
