package dev.assay.internal.results;

import dev.assay.api.Descriptor;
import dev.assay.api.Option;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Installed metrics.
 *
 * @param detailed whether these are the few that a user asked about, and not all
 */
public record MetricList(List<Entry> metrics, Map<String, List<String>> shorthands, boolean detailed) {
    /** {@code origin} names the jar that the metric came from. */
    public record Entry(Descriptor descriptor, String origin) {}

    /** Returns an option's default as a spec would write it. */
    public static <T> Optional<String> defaultOf(Option<T> option) {
        return option.defaultValue().map(option::format);
    }
}
