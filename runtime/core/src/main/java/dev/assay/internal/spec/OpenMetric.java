package dev.assay.internal.spec;

import dev.assay.api.Descriptor;
import dev.assay.api.Layout;
import dev.assay.api.Scorer;
import dev.assay.internal.results.Range;
import java.util.ArrayList;
import java.util.List;

/**
 * A metric that is ready to measure, under the key that the report gives it.
 *
 * @param hasModel whether it asked for a model as it opened
 */
public record OpenMetric(
        String key, String signature, Installed installed, Scorer scorer, Layout layout, boolean hasModel) {
    public Descriptor descriptor() {
        return installed.descriptor();
    }

    public OpenMetric withLayout(Layout other) {
        return new OpenMetric(key, signature, installed, scorer, other, hasModel);
    }

    /** Returns the number of statistics. */
    public int width() {
        return layout.statisticNames().size();
    }

    /** Returns what a row scores when it is wholly wrong or wholly right: the ends of the scale, or else 0 and 1. */
    public Range allOrNothingScores() {
        Descriptor scale = descriptor();
        return new Range(
                Double.isFinite(scale.min()) ? scale.min() : 0, Double.isFinite(scale.max()) ? scale.max() : 1);
    }

    /** Returns the names that gates and per-row output use: the key, then {@code key.value} for each value. */
    public List<String> figureNames() {
        List<String> names = new ArrayList<>(List.of(key));
        for (String value : layout.valueNames()) {
            names.add(key + "." + value);
        }
        return names;
    }

    /** Returns {@code key.text} for each text. */
    public List<String> textNames() {
        return layout.textNames().stream().map(text -> key + "." + text).toList();
    }
}
