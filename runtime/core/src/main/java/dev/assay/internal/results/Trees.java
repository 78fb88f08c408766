package dev.assay.internal.results;

import dev.assay.api.Descriptor;
import dev.assay.api.Field;
import dev.assay.api.Option;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The JSON form of results, as maps and lists. */
public final class Trees {
    public static final int SCHEMA = 1;

    private Trees() {}

    public static Map<String, @Nullable Object> of(Summary summary) {
        Map<String, @Nullable Object> groups = new LinkedHashMap<>();
        for (Map.Entry<String, GroupResult> group : summary.groups().entrySet()) {
            groups.put(
                    group.getKey(),
                    object(
                            "rows",
                            group.getValue().rows(),
                            "metrics",
                            metrics(group.getValue().metrics(), false)));
        }
        Map<String, @Nullable Object> tree =
                report(summary.overview(), object("metrics", metrics(summary.metrics(), true)), groups);
        if (summary.perRow() != null) {
            tree.put("per_row", summary.perRow());
        }
        return tree;
    }

    public static Map<String, @Nullable Object> of(ComparedSystems comparison) {
        Map<String, @Nullable Object> groups = new LinkedHashMap<>();
        comparison
                .groups()
                .forEach((name, group) ->
                        groups.put(name, object("rows", group.rows(), "systems", systems(group, false))));
        return report(comparison.overview(), object("systems", systems(comparison.corpus(), true)), groups);
    }

    public static Map<String, @Nullable Object> of(RankedSystems ranking) {
        Map<String, @Nullable Object> groups = new LinkedHashMap<>();
        ranking.groups().forEach((name, group) -> {
            Map<String, @Nullable Object> tree = object("rows", group.rows());
            tree.putAll(leaderboard(group, false));
            groups.put(name, tree);
        });
        return report(ranking.overview(), leaderboard(ranking.corpus(), true), groups);
    }

    public static Map<String, @Nullable Object> of(ExplainedRow explanation) {
        Map<String, Object> metrics = new LinkedHashMap<>();
        for (ExplainedRow.Part part : explanation.parts()) {
            Map<String, @Nullable Object> metric = result(part.result(), true);
            metric.put("explanation", part.blocks().stream().map(Block::toTree).toList());
            metrics.put(part.key(), metric);
        }
        return object(
                "schema",
                SCHEMA,
                "row",
                explanation.row(),
                "metrics",
                metrics,
                "warnings",
                warnings(explanation.warnings()));
    }

    public static Map<String, @Nullable Object> of(MetricList list) {
        return object(
                "schema", SCHEMA,
                "metrics",
                        list.metrics().stream()
                                .map(metric -> descriptor(metric.descriptor()))
                                .toList(),
                "shorthands", list.shorthands());
    }

    /** Returns warnings as a report has them, which is also how they are stored. */
    public static List<Object> warnings(List<Warning> warnings) {
        List<Object> trees = new ArrayList<>();
        for (Warning warning : warnings) {
            trees.add(object(
                    "code",
                    warning.code(),
                    "count",
                    warning.count(),
                    "rows",
                    warning.rows(),
                    "message",
                    warning.message()));
        }
        return trees;
    }

    /** Returns an object whose members keep the order given. */
    public static Map<String, @Nullable Object> object(@Nullable Object... namesAndValues) {
        Map<String, @Nullable Object> object = new LinkedHashMap<>();
        for (int i = 0; i < namesAndValues.length; i += 2) {
            object.put(String.valueOf(namesAndValues[i]), namesAndValues[i + 1]);
        }
        return object;
    }

    private static Map<String, @Nullable Object> report(
            Overview overview, Map<String, @Nullable Object> results, Map<String, @Nullable Object> groups) {
        Map<String, @Nullable Object> tree =
                object("schema", SCHEMA, "rows", overview.rows(), "skipped", overview.skipped());
        tree.putAll(results);
        if (overview.by() != null) {
            tree.put("groups", groups);
        }
        if (overview.references() != null) {
            tree.put(
                    "references",
                    object(
                            "min",
                            overview.references().least(),
                            "max",
                            overview.references().most()));
        }
        if (!overview.columns().isEmpty()) {
            tree.put("columns", overview.columns());
        }
        tree.putAll(overview.rules());
        if (!overview.gates().isEmpty()) {
            tree.put("gates", overview.gates().stream().map(Trees::gate).toList());
        }
        tree.put("warnings", warnings(overview.warnings()));
        return tree;
    }

    private static Map<String, @Nullable Object> gate(GateResult gate) {
        Map<String, @Nullable Object> tree = object(
                "gate",
                gate.gate(),
                "key",
                gate.key(),
                "system",
                gate.system(),
                "group",
                gate.group(),
                "threshold",
                gate.threshold(),
                "value",
                gate.value(),
                "passed",
                gate.passed(),
                "message",
                gate.message());
        tree.values().removeIf(Objects::isNull);
        return tree;
    }

    private static Map<String, Object> metrics(Map<String, MetricResult> results, boolean signed) {
        Map<String, Object> trees = new LinkedHashMap<>();
        for (Map.Entry<String, MetricResult> result : results.entrySet()) {
            trees.put(result.getKey(), result(result.getValue(), signed));
        }
        return trees;
    }

    private static Map<String, @Nullable Object> result(MetricResult result, boolean signed) {
        Map<String, @Nullable Object> tree = signed ? object("signature", result.signature()) : object();
        tree.put("score", result.score());
        if (result.ci95().isPresent()) {
            tree.put("ci95", ends(result.ci95().get()));
        }
        tree.put("values", result.values());
        return tree;
    }

    private static List<Object> systems(Standing standing, boolean signed) {
        List<Object> systems = new ArrayList<>();
        for (Contender system : standing.systems()) {
            Map<String, Object> metrics = new LinkedHashMap<>();
            system.metrics().forEach((key, result) -> {
                Map<String, @Nullable Object> tree = result(result, signed);
                tree.putAll(difference(system.differences().get(key)));
                metrics.put(key, tree);
            });
            systems.add(object("name", system.name(), "metrics", metrics));
        }
        return systems;
    }

    private static Map<String, @Nullable Object> leaderboard(Leaderboard board, boolean signed) {
        List<Object> systems = new ArrayList<>();
        for (Contender system : board.systems()) {
            systems.add(object(
                    "name",
                    system.name(),
                    "cluster",
                    board.clusters().get(systems.size()),
                    "metrics",
                    metrics(system.metrics(), signed)));
        }
        List<Object> pairs = new ArrayList<>();
        for (Leaderboard.Pair pair : board.pairs()) {
            Map<String, Object> metrics = new LinkedHashMap<>();
            pair.differences().forEach((key, difference) -> metrics.put(key, difference(difference)));
            pairs.add(object(
                    "system", board.systems().get(pair.higher()).name(),
                    "baseline", board.systems().get(pair.lower()).name(),
                    "metrics", metrics));
        }
        return object("systems", systems, "pairs", pairs);
    }

    private static Map<String, @Nullable Object> difference(@Nullable Difference difference) {
        return object(
                "delta", difference == null ? null : difference.delta(),
                "delta_ci95", difference == null ? null : ends(difference.ci95()),
                "p_value", difference == null ? null : difference.pValue(),
                "p_adjusted", difference == null ? null : difference.pAdjusted());
    }

    private static List<Double> ends(Range range) {
        return List.of(range.low(), range.high());
    }

    private static Map<String, @Nullable Object> descriptor(Descriptor metric) {
        return object(
                "id", metric.id(),
                "summary", metric.summary(),
                "rev", metric.rev(),
                "range", List.of(metric.min(), metric.max()),
                "higher_is_better", metric.higherIsBetter(),
                "required_fields",
                        metric.requiredFields().stream().map(Field::name).toList(),
                "optional_fields",
                        metric.optionalFields().stream().map(Field::name).toList(),
                "options", metric.options().stream().map(Trees::option).toList());
    }

    private static Map<String, @Nullable Object> option(Option<?> option) {
        Map<String, @Nullable Object> tree =
                object("name", option.name(), "description", option.description(), "accepts", option.accepts());
        MetricList.defaultOf(option).ifPresent(value -> tree.put("default", value));
        return tree;
    }
}
