package dev.assay.internal.run;

import dev.assay.internal.sums.Calculator;
import dev.assay.internal.sums.RowLayout;
import dev.assay.internal.tally.Distribution;
import dev.assay.internal.tally.Example;
import dev.assay.internal.tally.Series;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;

/** Fills the page's series: one for each metric, and in a comparison for each system but the baseline. */
final class HighlightSink implements RowSink {
    private final RowLayout layout;
    private final int firstSystem;
    private final List<Series> series;

    HighlightSink(RowLayout layout, List<Series> series) {
        this.layout = layout;
        this.firstSystem = layout.systems() > 1 ? 1 : 0;
        this.series = series;
    }

    @Override
    public Step stage(ScoredBatch batch) {
        List<Step> steps = new ArrayList<>();
        for (int metric = 0; metric < layout.metrics().size(); metric++) {
            double[] baseline = scores(batch, 0, metric);
            for (int system = firstSystem; system < layout.systems(); system++) {
                steps.add(new Share(batch, system, metric, baseline));
            }
        }
        return Step.inTurn(steps);
    }

    private double[] scores(ScoredBatch batch, int system, int metric) {
        Calculator calculator = new Calculator(layout.metrics().get(metric));
        double[] scores = new double[batch.size()];
        for (int i = 0; i < scores.length; i++) {
            scores[i] = batch.score(i, system, metric, calculator);
        }
        return scores;
    }

    /** What one batch adds to one series. */
    private final class Share implements Step {
        private final Series target;
        private final long[] bins;
        private final List<Example> worst;
        private final List<Example> best;

        Share(ScoredBatch batch, int system, int metric, double[] baseline) {
            double[] scores = system == 0 ? baseline : scores(batch, system, metric);
            double[] figures = new double[scores.length];
            Arrays.setAll(figures, i -> system == 0 ? scores[i] : scores[i] - baseline[i]);
            int direction = layout.metrics().get(metric).descriptor().higherIsBetter() ? 1 : -1;
            IntFunction<Example> example = i -> {
                List<Example.Version> versions = new ArrayList<>(
                        List.of(Example.Version.of(baseline[i], batch.row(i, 0).raw(), batch.texts(i, 0, metric))));
                if (system > 0) {
                    versions.add(
                            Example.Version.of(scores[i], batch.row(i, system).raw(), batch.texts(i, system, metric)));
                }
                // Adding 0 turns -0.0, which would sort apart, into 0.0.
                return new Example(
                        batch.row(i, 0).number(),
                        Example.idText(batch.row(i, 0).id()),
                        batch.parsed.labels.get(i).groups(),
                        direction * figures[i] + 0.0,
                        versions);
            };
            target = series.get(layout.slot(system - firstSystem, metric));
            bins = Arrays.stream(figures)
                    .filter(figure -> !Double.isNaN(figure))
                    .mapToLong(Distribution::binOf)
                    .toArray();
            worst = lowest(figures, direction, system > 0).stream()
                    .map(example::apply)
                    .toList();
            best = system == 0
                    ? List.of()
                    : lowest(figures, -direction, true).stream()
                            .map(example::apply)
                            .toList();
        }

        @Override
        public void run() {
            for (long bin : bins) {
                target.distribution().add(bin, 1);
            }
            target.add(worst, best);
        }
    }

    /** Returns where the few lowest of the signed figures are, the earlier on a tie. */
    private static List<Integer> lowest(double[] figures, int sign, boolean negativeOnly) {
        List<Integer> lowest = new ArrayList<>();
        for (int i = 0; i < figures.length; i++) {
            double figure = sign * figures[i];
            int place = lowest.size();
            while (place > 0 && figure < sign * figures[lowest.get(place - 1)]) {
                place--;
            }
            if (place < Series.EXAMPLES && !Double.isNaN(figure) && (figure < 0 || !negativeOnly)) {
                lowest.add(place, i);
                lowest.subList(Math.min(Series.EXAMPLES, lowest.size()), lowest.size())
                        .clear();
            }
        }
        return lowest;
    }
}
