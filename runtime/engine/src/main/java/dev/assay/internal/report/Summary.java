package dev.assay.internal.report;

import dev.assay.Report;
import dev.assay.internal.json.Json;
import dev.assay.internal.run.Evaluation;
import dev.assay.internal.run.Tally;
import dev.assay.internal.sums.Subtotal;
import dev.assay.internal.sums.Warnings;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A finished report.
 *
 * @param by the field that was grouped by, if any
 * @param columns the fields that were found under another name, with that name
 */
public record Summary(
        long rows,
        long skipped,
        Map<String, MetricResult> metrics,
        @Nullable String by,
        Map<String, GroupResult> groups,
        Map<String, String> columns,
        List<Report.Warning> warnings)
        implements Report {
    public static final int SCHEMA = 1;

    public static Summary of(Evaluation evaluation, Tally tally) {
        return of(evaluation, tally, evaluation.settings().ci());
    }

    /** Gives intervals wherever the tally kept a sample, as it does for the page. */
    public static Summary withIntervals(Evaluation evaluation, Tally tally) {
        return of(evaluation, tally, true);
    }

    private static Summary of(Evaluation evaluation, Tally tally, boolean intervals) {
        Warnings warnings = new Warnings();
        warnings.add(tally.warnings());
        Results results = new Results(tally.vector(), warnings);
        Map<String, MetricResult> corpus =
                results.of(tally.corpus(), intervals ? results.bootstrap(tally.corpus()) : null, 0, true);
        Map<String, GroupResult> groups = new LinkedHashMap<>();
        for (Map.Entry<String, Subtotal> group : tally.groups().entrySet()) {
            Subtotal subtotal = group.getValue();
            groups.put(
                    group.getKey(),
                    new GroupResult(subtotal.rows(), results.of(subtotal, results.bootstrap(subtotal), 0, false)));
        }
        return new Summary(
                tally.corpus().rows(),
                tally.skipped(),
                corpus,
                evaluation.settings().by(),
                Collections.unmodifiableMap(groups),
                tally.aliasesUsed(),
                warnings.list());
    }

    /** Returns the report as a tree for {@link Json}, to which a runtime may add members. */
    public Map<String, Object> toTree() {
        Map<String, Object> tree = new LinkedHashMap<>();
        tree.put("schema", SCHEMA);
        tree.put("rows", rows);
        tree.put("skipped", skipped);
        tree.put("metrics", toTree(metrics, true));
        if (by != null) {
            Map<String, Object> groupTrees = new LinkedHashMap<>();
            for (Map.Entry<String, GroupResult> group : groups.entrySet()) {
                Map<String, Object> groupTree = new LinkedHashMap<>();
                groupTree.put("rows", group.getValue().rows());
                groupTree.put("metrics", toTree(group.getValue().metrics(), false));
                groupTrees.put(group.getKey(), groupTree);
            }
            tree.put("groups", groupTrees);
        }
        if (!columns.isEmpty()) {
            tree.put("columns", columns);
        }
        tree.put("warnings", Warnings.toTree(warnings));
        return tree;
    }

    @Override
    public String toJson() {
        return Json.toPrettyString(toTree());
    }

    public static Map<String, Object> toTree(MetricResult result, boolean signed) {
        Map<String, Object> tree = new LinkedHashMap<>();
        if (signed) {
            tree.put("signature", result.signature());
        }
        tree.put("score", result.score());
        if (result.ci95().isPresent()) {
            tree.put(
                    "ci95",
                    List.of(result.ci95().get().low(), result.ci95().get().high()));
        }
        tree.put("values", result.values());
        return tree;
    }

    private static Map<String, Object> toTree(Map<String, MetricResult> results, boolean signed) {
        Map<String, Object> trees = new LinkedHashMap<>();
        for (Map.Entry<String, MetricResult> result : results.entrySet()) {
            trees.put(result.getKey(), toTree(result.getValue(), signed));
        }
        return trees;
    }
}
