package dev.assay.internal.report;

import dev.assay.api.Message;
import dev.assay.internal.results.Block;
import dev.assay.internal.results.ExplainedRow;
import dev.assay.internal.results.MetricResult;
import dev.assay.internal.rows.OneRowOf;
import dev.assay.internal.rows.RowSource;
import dev.assay.internal.run.Evaluation;
import dev.assay.internal.run.ScoredBatch;
import dev.assay.internal.spec.OpenMetric;
import dev.assay.internal.sums.Calculator;
import dev.assay.internal.tally.Tally;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Explains one row of an input. */
public final class Explanations {
    private Explanations() {}

    /** Rows count from 1. A pre-pass still reads all rows, so the score is the one that a run gives. */
    public static ExplainedRow of(
            Evaluation evaluation, RowSource input, long number, Function<Message, String> wording) throws IOException {
        evaluation.prepare(input);
        List<ExplainedRow.Part> parts = new ArrayList<>();
        Tally tally = evaluation.tally(new OneRowOf(input, number), number, true, List.of(batch -> {
            for (int m = 0; m < evaluation.layout().metrics().size() && batch.size() > 0; m++) {
                parts.add(part(evaluation, m, batch));
            }
            return () -> {};
        }));
        Evaluation.requireRows(tally);
        return new ExplainedRow(
                number, parts, tally.aliasesUsed(), tally.warnings().list(wording));
    }

    private static ExplainedRow.Part part(Evaluation evaluation, int index, ScoredBatch batch) {
        OpenMetric metric = evaluation.layout().metrics().get(index);
        Calculator calculator = new Calculator(metric);
        double score = batch.score(0, 0, index, calculator);
        MetricResult result = new MetricResult(
                metric.signature(), metric.descriptor(), score, calculator.lastValues(), Optional.empty());
        List<Block> blocks = ExplanationBlocks.of(
                        metric, evaluation.scorer(0, index), batch.row(0, 0), batch.texts(0, 0, index))
                .blocks();
        // All metrics see the same answers, so they are shown once.
        return new ExplainedRow.Part(
                metric.key(), result, index == 0 ? ExtractionNotes.before(blocks, batch.row(0, 0)) : blocks);
    }
}
