package dev.assay.internal.run;

import dev.assay.api.Batch;
import dev.assay.api.Counts;
import dev.assay.api.Stats;
import dev.assay.internal.fields.BoundRow;
import dev.assay.internal.samples.SampledScorer;
import dev.assay.internal.spec.OpenMetric;
import dev.assay.internal.sums.RowLayout;
import dev.assay.spi.format.Chunk;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.IntConsumer;

/** Takes a chunk through every metric. Each thread needs its own. */
final class BatchScorer {
    private final Evaluation evaluation;
    private final RowLayout layout;
    private final Workspace workspace;
    private final BatchParser parser;

    BatchScorer(Evaluation evaluation, Workspace workspace) {
        this.evaluation = evaluation;
        this.layout = evaluation.layout();
        this.workspace = workspace;
        this.parser = new BatchParser(layout, evaluation.settings(), workspace.columns);
    }

    /** A metric is given a row a second time only if it threw on that row's batch. */
    ScoredBatch score(Chunk chunk, long firstRow) {
        ParsedBatch batch = parser.parse(chunk, firstRow);
        Measurements out = new Measurements(layout, batch.rows);
        Batch all = batchOf(batch.rows);
        for (int m = 0; m < layout.metrics().size() && batch.size() > 0; m++) {
            int metric = m;
            Batch rows = all;
            out.begin(metric);
            try {
                guard(metric, () -> measure(metric, batch, rows, out));
                if (!out.hasBadRows()) {
                    out.finish();
                    continue;
                }
                drop(Isolation.findBadRows(batch, out::requireGood), batch, out);
            } catch (MetricFault fault) {
                measureSingly(metric, batch, fault, out);
            }
            all = batchOf(batch.rows);
        }
        batch.throwFailure();
        return new ScoredBatch(layout, batch, out, workspace.columns.aliasesUsed());
    }

    /** Counts a chunk's share of each pre-pass, by system and then by metric key. */
    List<Map<String, Counts>> count(Chunk chunk, long firstRow) {
        ParsedBatch batch = parser.parse(chunk, firstRow);
        while (true) {
            try {
                List<Map<String, Counts>> bySystem = new ArrayList<>();
                for (int system = 0; system < layout.systems() && batch.size() > 0; system++) {
                    bySystem.add(count(ofSystem(batch.rows, system)));
                }
                batch.throwFailure();
                return bySystem;
            } catch (MetricFault fault) {
                // Counts cannot be taken back, so the batch is counted afresh without its bad rows.
                batch.remove(Isolation.findBadRows(batch, fault, i -> count(batchOf(List.of(batch.rows.get(i))))));
            }
        }
    }

    private void measure(int metric, ParsedBatch batch, Batch all, Measurements out) {
        if (evaluation.sharesScorer(metric)) {
            out.measure(measuring(metric), all, 0, 1);
            return;
        }
        for (int system = 0; system < layout.systems(); system++) {
            out.measure(
                    evaluation.scorer(system, metric)::measure, ofSystem(batch.rows, system), system, layout.systems());
        }
    }

    /** A metric that is also in the run with {@code samples} shares that measurement, which may be a paid one. */
    private BiConsumer<Batch, Stats> measuring(int metric) {
        for (OpenMetric other : layout.metrics()) {
            if (other.scorer() instanceof SampledScorer sampled
                    && sampled.measuresFor(layout.metrics().get(metric).signature())) {
                return sampled::measurePlainly;
            }
        }
        return evaluation.scorer(0, metric)::measure;
    }

    private void measureSingly(int metric, ParsedBatch batch, MetricFault fault, Measurements out) {
        out.undo();
        IntConsumer alone = i -> {
            Batch row = batchOf(List.of(batch.rows.get(i)));
            guard(metric, () -> out.measure(evaluation.scorer(i % layout.systems(), metric)::measure, row, i, 1));
            out.requireGood(i);
        };
        drop(Isolation.findBadRows(batch, fault, alone), batch, out);
    }

    private static void drop(BitSet dropped, ParsedBatch batch, Measurements out) {
        out.finish();
        out.remove(dropped);
        batch.remove(dropped);
    }

    private Map<String, Counts> count(Batch rows) {
        Map<String, Counts> byKey = new HashMap<>();
        for (int m = 0; m < layout.metrics().size(); m++) {
            OpenMetric metric = layout.metrics().get(m);
            guard(
                    m,
                    () -> metric.scorer()
                            .prepass()
                            .ifPresent(prepass ->
                                    prepass.count(rows, byKey.computeIfAbsent(metric.key(), key -> new Counts()))));
        }
        return byKey;
    }

    private Batch ofSystem(List<BoundRow> rows, int system) {
        List<BoundRow> own = new ArrayList<>();
        for (int i = system; i < rows.size(); i += layout.systems()) {
            own.add(rows.get(i));
        }
        return batchOf(own);
    }

    private Batch batchOf(List<BoundRow> rows) {
        return new RowBatch(rows, workspace.scratch);
    }

    private void guard(int metric, Runnable work) {
        try {
            MetricFault.guard(layout.metrics().get(metric), work);
        } catch (MetricFault fault) {
            // The metric may have left its buffers half written.
            workspace.scratch.clear();
            throw fault;
        }
    }
}
