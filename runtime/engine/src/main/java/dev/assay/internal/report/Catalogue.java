package dev.assay.internal.report;

import dev.assay.api.Descriptor;
import dev.assay.api.Field;
import dev.assay.api.Option;
import dev.assay.internal.spec.Installed;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What is installed, as {@code assay metrics --format json} and the server describe it. */
public final class Catalogue {
    private Catalogue() {}

    public static Map<String, Object> toTree(Collection<Installed> metrics, Map<String, List<String>> shorthands) {
        Map<String, Object> tree = new LinkedHashMap<>();
        tree.put("schema", Summary.SCHEMA);
        tree.put(
                "metrics",
                metrics.stream()
                        .map(Installed::descriptor)
                        .map(Catalogue::describe)
                        .toList());
        tree.put("shorthands", shorthands);
        return tree;
    }

    /** Returns an option's default as a spec would write it. */
    public static <T> Optional<String> defaultOf(Option<T> option) {
        return option.defaultValue().map(option::format);
    }

    private static Map<String, Object> describe(Descriptor metric) {
        Map<String, Object> tree = new LinkedHashMap<>();
        tree.put("id", metric.id());
        tree.put("summary", metric.summary());
        tree.put("rev", metric.rev());
        tree.put("range", List.of(metric.min(), metric.max()));
        tree.put("higher_is_better", metric.higherIsBetter());
        tree.put(
                "required_fields",
                metric.requiredFields().stream().map(Field::name).toList());
        tree.put(
                "optional_fields",
                metric.optionalFields().stream().map(Field::name).toList());
        tree.put(
                "options",
                metric.options().stream().map(Catalogue::describeOption).toList());
        return tree;
    }

    private static Map<String, Object> describeOption(Option<?> option) {
        Map<String, Object> tree = new LinkedHashMap<>();
        tree.put("name", option.name());
        tree.put("description", option.description());
        tree.put("accepts", option.accepts());
        defaultOf(option).ifPresent(value -> tree.put("default", value));
        return tree;
    }
}
