package dev.assay;

import dev.assay.api.Descriptor;
import dev.assay.internal.results.MetricList;
import dev.assay.internal.results.Trees;
import dev.assay.internal.spec.Installed;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Installed metrics, with their fields and options. */
public final class Catalogue {
    private final MetricList list;

    Catalogue(Collection<Installed> metrics, Map<String, List<String>> shorthands, boolean detailed) {
        list = new MetricList(
                metrics.stream()
                        .map(metric -> new MetricList.Entry(metric.descriptor(), metric.origin()))
                        .toList(),
                shorthands,
                detailed);
    }

    /** Returns the metrics. */
    public List<Descriptor> metrics() {
        return list.metrics().stream().map(MetricList.Entry::descriptor).toList();
    }

    /** Returns the ids that stand for several metrics, with those. */
    public Map<String, List<String>> shorthands() {
        return list.shorthands();
    }

    /** Returns the members of the JSON form. */
    public Map<String, @Nullable Object> toMap() {
        return Trees.of(list);
    }

    /** Returns the list as {@code assay metrics} prints it: a table or JSON. */
    public String render(Format format) {
        return format.renderer().render(list);
    }
}
