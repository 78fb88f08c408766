package dev.assay.internal.run;

import dev.assay.api.Batch;
import dev.assay.api.Counts;
import dev.assay.api.Scorer;
import dev.assay.internal.fields.BoundRow;
import dev.assay.internal.rows.Chunk;
import dev.assay.internal.spec.OpenMetric;
import dev.assay.internal.sums.Warnings;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Takes a chunk through every metric. Each thread needs its own. */
final class BatchScorer {
    private final Vector vector;
    private final BatchParser parser;
    private final Map<Class<?>, Object> scratch = new HashMap<>();

    /** By metric: one scorer, or one for each system if a pre-pass told them apart. */
    private final List<List<Scorer>> scorers;

    BatchScorer(Vector vector, List<List<Scorer>> scorers, Settings settings) {
        this.vector = vector;
        this.scorers = scorers;
        this.parser = new BatchParser(vector, settings);
    }

    ScoredBatch score(Chunk chunk, long firstRow) {
        ParsedBatch batch = parser.parse(chunk, firstRow);
        Measurements measured = Isolation.run(
                batch, vector.systems(), rows -> measure(rows, vector.systems()), row -> measure(List.of(row), 1));
        Warnings warnings = new Warnings();
        measured.addWarnings(batch.rows, warnings);
        for (int i = 0; i < batch.rows.size(); i++) {
            BoundRow row = batch.rows.get(i);
            if (i % vector.systems() > 0 && row.usedOtherReferencesThan(batch.rows.get(i - i % vector.systems()))) {
                warnings.add(
                        "references-differ",
                        "Paired rows have different references, so they may not be the same example. Pair them by id.",
                        row.number());
            }
            if (row.usedBlankPrediction()) {
                warnings.add("blank-prediction", "A blank prediction was scored as empty text.", row.number());
            }
            if (row.usedBlankReferences()) {
                warnings.add(
                        "blank-reference",
                        "A row has only blank references, and was scored against empty text.",
                        row.number());
            }
        }
        for (Map.Entry<Long, String> skipped : batch.skipped.entrySet()) {
            warnings.add(Tally.SKIPPED, "Bad rows were skipped. The first: " + skipped.getValue(), skipped.getKey());
        }
        return new ScoredBatch(vector, batch, measured.statistics, warnings, Map.copyOf(parser.columns.aliasesUsed()));
    }

    /** Counts a chunk's share of each pre-pass, by system and then by metric key. */
    List<Map<String, Counts>> count(Chunk chunk, long firstRow) {
        return Isolation.run(
                parser.parse(chunk, firstRow),
                vector.systems(),
                rows -> count(rows, vector.systems()),
                row -> count(List.of(row), 1));
    }

    private Measurements measure(List<BoundRow> rows, int systems) {
        Measurements out = new Measurements(vector, rows.size());
        Batch all = new RowBatch(rows, scratch);
        for (int m = 0; m < scorers.size() && !rows.isEmpty(); m++) {
            int metric = m;
            int step = Math.min(systems, scorers.get(m).size());
            guard(vector.metrics().get(m), () -> {
                for (int system = 0; system < step; system++) {
                    out.measure(
                            metric,
                            scorers.get(metric).get(system),
                            step == 1 ? all : ofSystem(rows, system, systems),
                            system,
                            step);
                }
            });
            out.finish(systems);
        }
        return out;
    }

    private List<Map<String, Counts>> count(List<BoundRow> rows, int systems) {
        List<Map<String, Counts>> bySystem = new ArrayList<>();
        for (int system = 0; system < systems && !rows.isEmpty(); system++) {
            Batch batch = ofSystem(rows, system, systems);
            Map<String, Counts> byKey = new HashMap<>();
            for (OpenMetric metric : vector.metrics()) {
                guard(
                        metric,
                        () -> metric.scorer()
                                .prepass()
                                .ifPresent(prepass -> prepass.count(
                                        batch, byKey.computeIfAbsent(metric.key(), key -> new Counts()))));
            }
            bySystem.add(byKey);
        }
        return bySystem;
    }

    private Batch ofSystem(List<BoundRow> rows, int system, int systems) {
        List<BoundRow> own = new ArrayList<>();
        for (int i = system; i < rows.size(); i += systems) {
            own.add(rows.get(i));
        }
        return new RowBatch(own, scratch);
    }

    private void guard(OpenMetric metric, Runnable work) {
        try {
            MetricFault.guard(metric, work);
        } catch (MetricFault fault) {
            // The metric may have left its buffers half written.
            scratch.clear();
            throw fault;
        }
    }
}
