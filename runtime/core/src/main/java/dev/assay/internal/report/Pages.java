package dev.assay.internal.report;

import dev.assay.api.BadRowException;
import dev.assay.api.Cancellation;
import dev.assay.api.Descriptor;
import dev.assay.api.Field;
import dev.assay.internal.fields.BoundRow;
import dev.assay.internal.fields.ColumnFinder;
import dev.assay.internal.results.MetricResult;
import dev.assay.internal.results.Page;
import dev.assay.internal.run.Evaluation;
import dev.assay.internal.spec.OpenMetric;
import dev.assay.internal.sums.RowLayout;
import dev.assay.internal.tally.Example;
import dev.assay.internal.tally.Series;
import dev.assay.internal.tally.Tally;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Gathers what the HTML page shows of single rows, while the metrics are still open to explain them. */
final class Pages {
    /** A model's rounding leaves a perfect row about this far from the end of its scale. */
    private static final double ROUNDING = 1e-6;

    private Pages() {}

    static Page of(Evaluation evaluation, Tally tally, Map<String, MetricResult> withIntervals) {
        RowLayout layout = evaluation.layout();
        int firstSystem = Math.min(1, layout.systems() - 1);
        List<Page.Section> sections = new ArrayList<>();
        for (int m = 0; m < layout.metrics().size(); m++) {
            for (int system = firstSystem; system < layout.systems(); system++) {
                evaluation.host().checkpoint().run();
                Series series = tally.series().get(layout.slot(system - firstSystem, m));
                sections.add(new Page.Section(
                        layout.metrics().get(m).key(),
                        system,
                        series.distribution().counts(),
                        rows(evaluation, series.worst(), system, m),
                        rows(evaluation, series.best(), system, m)));
            }
        }
        return new Page(withIntervals, sections);
    }

    private static List<Page.Row> rows(Evaluation evaluation, List<Example> examples, int system, int metric) {
        List<Page.Row> rows = new ArrayList<>();
        for (Example example : examples) {
            if (system == 0
                    && isPerfect(
                            example, evaluation.layout().metrics().get(metric).descriptor())) {
                continue;
            }
            List<Page.Version> versions = new ArrayList<>();
            for (Example.Version version : example.versions()) {
                Cancellation.watch(
                        evaluation.host()::check,
                        () -> versions.add(
                                version(evaluation, example.row(), version, versions.isEmpty() ? 0 : system, metric)));
            }
            rows.add(new Page.Row(example.row(), example.id(), example.groups(), versions));
        }
        return rows;
    }

    private static boolean isPerfect(Example example, Descriptor metric) {
        double best = metric.higherIsBetter() ? metric.max() : -metric.min();
        return example.merit() >= best - ROUNDING * Math.abs(best);
    }

    private static Page.Version version(
            Evaluation evaluation, long number, Example.Version version, int system, int metric) {
        if (version.raw() == null) {
            return new Page.Version(version.score(), false, null, List.of(), -1, List.of());
        }
        BoundRow row = new BoundRow(
                version.raw(),
                new ColumnFinder(evaluation.settings().columns()),
                number,
                evaluation.settings().extraction());
        // A metric with texts has said what it found. Asked again, it might pay for another answer.
        OpenMetric open = evaluation.layout().metrics().get(metric);
        ExplanationBlocks explained = open.textNames().isEmpty()
                ? ExplanationBlocks.of(open, evaluation.scorer(system, metric), row, Map.of())
                : ExplanationBlocks.of(version.texts());
        return new Page.Version(
                version.score(),
                true,
                read(row, Field.PREDICTION).orElse(null),
                read(row, Field.REFERENCES).orElse(List.of()),
                explained.bestReference(),
                ExtractionNotes.before(explained.blocks(), row));
    }

    /** The metric need not have read the field, so the row may have none that is usable. */
    private static <T> Optional<T> read(BoundRow row, Field<T> field) {
        try {
            return row.has(field) ? Optional.of(row.get(field)) : Optional.empty();
        } catch (BadRowException e) {
            return Optional.empty();
        }
    }
}
