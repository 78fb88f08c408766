package dev.assay.internal.explain;

import dev.assay.Report;
import dev.assay.internal.report.MetricResult;
import dev.assay.internal.report.Summary;
import dev.assay.internal.rows.OneRowOf;
import dev.assay.internal.run.Calculator;
import dev.assay.internal.run.Evaluation;
import dev.assay.internal.run.Job;
import dev.assay.internal.run.ScoredBatch;
import dev.assay.internal.run.Tally;
import dev.assay.internal.spec.OpenMetric;
import dev.assay.internal.sums.Warnings;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** One row's score under every metric of a run, with the working. */
public record RowExplanation(long row, List<Part> parts, Map<String, String> columns, List<Report.Warning> warnings) {
    public record Part(String key, MetricResult result, List<Block> blocks) {}

    /** Explains a row, counting from 1. A pre-pass still reads all rows, so the score is the one that a run gives. */
    public static RowExplanation of(Job job, long number) throws IOException {
        Evaluation evaluation = job.evaluation();
        if (evaluation.needsPrepass()) {
            job.input().keepForRereading();
            evaluation.prepare(evaluation.survey(job.input(), 1));
        }
        List<Part> parts = new ArrayList<>();
        Tally tally = evaluation.tally(new OneRowOf(job.input(), number), number, List.of(batch -> {
            for (int m = 0; m < evaluation.vector().metrics().size() && batch.size() > 0; m++) {
                parts.add(part(evaluation, m, batch));
            }
            return () -> {};
        }));
        tally.requireRows(job.input().name());
        return new RowExplanation(
                number, parts, tally.aliasesUsed(), tally.warnings().list());
    }

    public Map<String, Object> toTree() {
        Map<String, Object> metrics = new LinkedHashMap<>();
        for (Part part : parts) {
            Map<String, Object> metric = Summary.toTree(part.result(), true);
            metric.put(
                    "explanation",
                    part.blocks().stream().map(RowExplanation::toTree).toList());
            metrics.put(part.key(), metric);
        }
        return object("schema", Summary.SCHEMA, "row", row, "metrics", metrics, "warnings", Warnings.toTree(warnings));
    }

    private static Part part(Evaluation evaluation, int index, ScoredBatch batch) {
        OpenMetric metric = evaluation.vector().metrics().get(index);
        Calculator calculator = new Calculator(metric);
        double score = batch.score(0, 0, index, calculator);
        Map<String, Double> values = new LinkedHashMap<>();
        for (String name : metric.layout().valueNames()) {
            values.put(name, calculator.lastValue(values.size()));
        }
        MetricResult result =
                new MetricResult(metric.signature(), metric.descriptor(), score, values, Optional.empty());
        return new Part(metric.key(), result, Working.of(metric, evaluation.scorer(0, index), batch.row(0, 0)));
    }

    private static Map<String, Object> toTree(Block block) {
        if (block instanceof Block.Grid grid) {
            return object("type", "table", "title", grid.title(), "columns", grid.columns(), "rows", grid.rows());
        }
        if (block instanceof Block.Matches matches) {
            return object(
                    "type",
                    "matches",
                    "title",
                    matches.title(),
                    "tokens",
                    matches.tokens(),
                    "matched",
                    matches.matched().stream().boxed().toList());
        }
        if (block instanceof Block.Heat heat) {
            return object("type", "heat", "title", heat.title(), "tokens", heat.tokens(), "values", heat.values());
        }
        if (block instanceof Block.Matrix matrix) {
            return object(
                    "type",
                    "matrix",
                    "title",
                    matrix.title(),
                    "rows",
                    matrix.rowLabels(),
                    "columns",
                    matrix.columnLabels(),
                    "values",
                    matrix.values(),
                    "marked",
                    matrix.marked().stream().boxed().toList());
        }
        return object("type", "note", "text", ((Block.Note) block).text());
    }

    private static Map<String, Object> object(Object... namesAndValues) {
        Map<String, Object> object = new LinkedHashMap<>();
        for (int i = 0; i < namesAndValues.length; i += 2) {
            object.put((String) namesAndValues[i], namesAndValues[i + 1]);
        }
        return object;
    }
}
