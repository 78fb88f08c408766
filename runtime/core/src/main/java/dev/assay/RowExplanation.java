package dev.assay;

import dev.assay.api.Message;
import dev.assay.internal.json.Json;
import dev.assay.internal.report.Block;
import dev.assay.internal.report.ExplanationBlocks;
import dev.assay.internal.results.Trees;
import dev.assay.internal.rows.OneRowOf;
import dev.assay.internal.rows.RowSource;
import dev.assay.internal.run.Evaluation;
import dev.assay.internal.run.ScoredBatch;
import dev.assay.internal.spec.OpenMetric;
import dev.assay.internal.sums.Calculator;
import dev.assay.internal.tally.Tally;
import dev.assay.spi.render.Canvas;
import dev.assay.spi.render.Cell;
import dev.assay.spi.render.Document;
import dev.assay.spi.render.Page;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * How one row comes by its scores, to check by hand. As {@link Format#HTML} it is a fragment, for a page that has the
 * styles of the resource {@code META-INF/assay/page.css}.
 */
public final class RowExplanation implements Outcome {
    private record Part(String key, MetricResult result, List<Block> blocks) {}

    private final long row;
    private final List<Part> parts = new ArrayList<>();
    private final Map<String, String> columns;
    private final List<Report.Warning> warnings;

    /** Rows count from 1. A pre-pass still reads all rows, so the score is the one that a run gives. */
    RowExplanation(Evaluation evaluation, RowSource input, long row, Function<Message, String> wording)
            throws IOException {
        evaluation.prepare(input);
        Tally tally = evaluation.tally(new OneRowOf(input, row), row, true, List.of(batch -> {
            for (int m = 0; m < evaluation.layout().metrics().size() && batch.size() > 0; m++) {
                parts.add(part(evaluation, m, batch));
            }
            return () -> {};
        }));
        Evaluation.requireRows(tally);
        this.row = row;
        this.columns = tally.aliasesUsed();
        this.warnings = RunWarning.of(tally.warnings(), wording);
    }

    private static Part part(Evaluation evaluation, int index, ScoredBatch batch) {
        OpenMetric metric = evaluation.layout().metrics().get(index);
        Calculator calculator = new Calculator(metric);
        double score = batch.score(0, 0, index, calculator);
        MetricResult result = new MetricResult(
                metric.signature(), metric.descriptor(), score, calculator.lastValues(), Optional.empty());
        ExplanationBlocks working =
                ExplanationBlocks.of(metric, evaluation.scorer(0, index), batch.row(0, 0), batch.texts(0, 0, index));
        if (index == 0) {
            // All metrics see the same answers, so they are shown once.
            working.startWithExtraction(batch.row(0, 0));
        }
        return new Part(metric.key(), result, working.blocks());
    }

    /** Returns the row's result under each metric, by its key. */
    public Map<String, Report.Result> metrics() {
        Map<String, Report.Result> results = new LinkedHashMap<>();
        parts.forEach(part -> results.put(part.key(), part.result()));
        return Collections.unmodifiableMap(results);
    }

    @Override
    public List<Report.Warning> warnings() {
        return warnings;
    }

    @Override
    public Map<String, String> columns() {
        return columns;
    }

    @Override
    public Map<String, @Nullable Object> toMap() {
        Map<String, Object> metrics = new LinkedHashMap<>();
        for (Part part : parts) {
            Map<String, @Nullable Object> tree = part.result().tree(true);
            tree.put("explanation", part.blocks().stream().map(Block::tree).toList());
            metrics.put(part.key(), tree);
        }
        return Trees.object("schema", SCHEMA, "row", row, "metrics", metrics, "warnings", RunWarning.trees(warnings));
    }

    @Override
    public String toJson() {
        return Json.toPrettyString(toMap());
    }

    @Override
    public String render(Format format, boolean colour) {
        format.requireOneOf("an explanation", Format.JSON, Format.TABLE, Format.HTML);
        return format == Format.JSON ? Format.json(toMap()) : format.renderer().render(new Working(), colour);
    }

    private final class Working implements Document {
        @Override
        public void write(Canvas out) {
            for (Part part : parts) {
                MetricResult result = part.result();
                out.gap();
                out.line(
                        Cell.text(part.key() + " "
                                        + result.cell(result.decimals()).text())
                                .in(Cell.Tone.STRONG),
                        Cell.text(("  " + String.join("  ", result.details())).stripTrailing()));
                out.signatures(List.of(result.signature()));
                out.gap();
                part.blocks().forEach(block -> block.writeTo(out));
                if (part.blocks().isEmpty()) {
                    out.note("This metric does not show its working.");
                }
            }
        }

        @Override
        public void writePage(Page out) {
            out.warnings(RunWarning.described(warnings));
            for (Part part : parts) {
                MetricResult result = part.result();
                out.section("", List.of(Cell.text(part.key() + " "), result.cell(result.decimals())), () -> {
                    out.line(Cell.text(String.join("  ", result.details())).in(Cell.Tone.FAINT));
                    part.blocks().forEach(block -> block.writeTo(out));
                    out.line(Cell.text(result.signature()).in(Cell.Tone.CODE));
                });
            }
        }
    }
}
