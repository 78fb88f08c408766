package dev.assay.internal.compare;

import dev.assay.Report;
import dev.assay.internal.report.Results;
import dev.assay.internal.report.Summary;
import dev.assay.internal.run.Evaluation;
import dev.assay.internal.run.Tally;
import dev.assay.internal.sums.Warnings;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The finished report of {@code assay compare}. */
public record Comparison(
        Standing corpus,
        long skipped,
        @Nullable String by,
        Map<String, Standing> groups,
        Map<String, String> columns,
        List<Report.Warning> warnings) {
    public static Comparison of(List<String> names, Evaluation evaluation, Tally tally) {
        Warnings warnings = new Warnings();
        warnings.add(tally.warnings());
        Results results = new Results(tally.vector(), warnings);
        Standing corpus = Standing.of(names, tally.vector(), tally.corpus(), results, true);
        Map<String, Standing> groups = new LinkedHashMap<>();
        tally.groups()
                .forEach((name, group) -> groups.put(name, Standing.of(names, tally.vector(), group, results, false)));
        return new Comparison(
                corpus, tally.skipped(), evaluation.settings().by(), groups, tally.aliasesUsed(), warnings.list());
    }

    public Map<String, Object> toTree() {
        Map<String, Object> tree = new LinkedHashMap<>();
        tree.put("schema", Summary.SCHEMA);
        tree.put("rows", corpus.rows());
        tree.put("skipped", skipped);
        tree.put("systems", systems(corpus, true));
        if (by != null) {
            Map<String, Object> trees = new LinkedHashMap<>();
            groups.forEach((name, group) ->
                    trees.put(name, new TreeMap<>(Map.of("rows", group.rows(), "systems", systems(group, false)))));
            tree.put("groups", trees);
        }
        if (!columns.isEmpty()) {
            tree.put("columns", columns);
        }
        tree.put("warnings", Warnings.toTree(warnings));
        return tree;
    }

    private static List<Map<String, Object>> systems(Standing standing, boolean signed) {
        return standing.systems().stream().map(system -> system.toTree(signed)).toList();
    }
}
