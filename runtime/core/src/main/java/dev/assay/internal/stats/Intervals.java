package dev.assay.internal.stats;

import dev.assay.api.Descriptor;
import dev.assay.internal.results.Range;
import dev.assay.internal.samples.SampledScorer;
import dev.assay.internal.spec.Host;
import dev.assay.internal.spec.OpenMetric;
import dev.assay.internal.sums.Calculator;
import dev.assay.internal.sums.RowLayout;
import dev.assay.internal.sums.Sample;
import dev.assay.internal.sums.Subtotal;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.DoubleUnaryOperator;

/** Gives the 95% intervals of one subtotal's scores, each by the method that suits it. */
public final class Intervals {
    /** With fewer units, their spread says too little to divide by. */
    private static final int FEWEST_TO_STUDENTISE = 5;

    private final RowLayout layout;
    private final Subtotal subtotal;
    private final Sample sample;
    private final List<double[]> units;
    private final double[] sums;
    private final Bootstrap bootstrap;
    private final boolean clustered;
    private final Host host;

    /** The subtotal must have kept a sample. */
    public Intervals(RowLayout layout, Subtotal subtotal, Host host) {
        this.layout = layout;
        this.subtotal = subtotal;
        this.sample = Objects.requireNonNull(subtotal.sample(), "no sample was kept");
        this.units = sample.units();
        this.sums = subtotal.sums();
        this.bootstrap = new Bootstrap(layout, units, host);
        this.clustered = sample.isClustered();
        this.host = host;
    }

    public List<double[]> units() {
        return units;
    }

    public Range of(int system, int metric) {
        OpenMetric open = layout.metrics().get(metric);
        double score = score(system, metric);
        if (open.scorer() instanceof SampledScorer && !Double.isNaN(score)) {
            return overQuestions(system, metric, score);
        }
        Range ends = open.allOrNothingScores();
        if (subtotal.isAllOrNothing(layout.slot(system, metric))
                && ends.low() < ends.high()
                && score >= ends.low()
                && score <= ends.high()) {
            return wilson(system, metric, score, ends);
        }
        Descriptor scale = open.descriptor();
        Range percentiles = bootstrap.interval(system, metric);
        if (Double.isFinite(scale.max()) && !clustered) {
            return percentiles;
        }
        // A scale that starts above 0 and has no top, as perplexity's, is one of ratios.
        boolean ratios = scale.min() > 0 && Double.isInfinite(scale.max());
        DoubleUnaryOperator to = ratios ? Math::log : figure -> figure;
        DoubleUnaryOperator from = ratios ? Math::exp : figure -> figure;
        return studentised(
                        to.applyAsDouble(score),
                        Arrays.stream(leaveOneOut(system, metric)).map(to).toArray())
                .map(range -> new Range(
                        Math.max(scale.min(), from.applyAsDouble(range.low())),
                        Math.min(scale.max(), from.applyAsDouble(range.high()))))
                .orElse(percentiles);
    }

    /** Returns, for each pair, the interval of its system's score less its baseline's. */
    public Range[] ofDifferences(List<Pair> pairs, int metric) {
        Range[] ranges = new Range[pairs.size()];
        Arrays.setAll(
                ranges,
                i -> bootstrap.differenceInterval(
                        pairs.get(i).system(), pairs.get(i).baseline(), metric));
        if (!clustered && !(layout.metrics().get(metric).scorer() instanceof SampledScorer)) {
            return ranges;
        }
        double[][] without = new double[layout.systems()][];
        Arrays.setAll(without, system -> leaveOneOut(system, metric));
        Cores.share(host, ranges.length, 10L * ranges.length * Bootstrap.RESAMPLES * units.size(), i -> {
            Pair pair = pairs.get(i);
            double[] differences = new double[without[pair.system()].length];
            Arrays.setAll(differences, unit -> without[pair.system()][unit] - without[pair.baseline()][unit]);
            ranges[i] = studentised(score(pair.system(), metric) - score(pair.baseline(), metric), differences)
                    .orElse(ranges[i]);
        });
        return ranges;
    }

    /** A bootstrap has no width where nearly every question passes, as is usual for pass@K. */
    private Range overQuestions(int system, int metric, double score) {
        int offset = layout.offset(system, metric);
        int questions = offset + SampledScorer.QUESTIONS;
        if (subtotal.isAllOrNothing(layout.slot(system, metric))
                && units.stream().allMatch(unit -> unit[questions] <= 1)) {
            return Wilson.interval(score, sums[questions]);
        }
        double samples = sums[offset + SampledScorer.SAMPLES];
        return Wilson.widerInterval(score, Wilson.effectiveRows(score, samples, leaveOneOut(system, metric)));
    }

    private Range wilson(int system, int metric, double score, Range ends) {
        double span = ends.high() - ends.low();
        double share = (score - ends.low()) / span;
        double rows = sums[layout.countOffset(system, metric)];
        boolean isCountOverRows =
                Math.abs(share * rows - Math.rint(share * rows)) < 1e-6 && !needsCategories(system, metric, score);
        Range shares = Wilson.interval(share, rows);
        if (!sample.isIndependent() || !isCountOverRows) {
            double[] others = Arrays.stream(leaveOneOut(system, metric))
                    .map(each -> each / span)
                    .toArray();
            shares = Wilson.widerInterval(share, Wilson.effectiveRows(share, rows, others));
        }
        return new Range(ends.low() + span * shares.low(), ends.low() + span * shares.high());
    }

    /** Macro-F1 may look like a count over the rows by chance, but rests on its rarest labels. */
    private boolean needsCategories(int system, int metric, double score) {
        RowLayout narrow = layout.narrow();
        return new Calculator(narrow.metrics().get(metric)).ofSums(subtotal.narrowSums(), narrow.offset(system, metric))
                != score;
    }

    private static Optional<Range> studentised(double figure, double[] leaveOneOut) {
        boolean usable = leaveOneOut.length >= FEWEST_TO_STUDENTISE
                && Double.isFinite(figure)
                && Arrays.stream(leaveOneOut).allMatch(Double::isFinite);
        return usable ? Optional.of(StudentisedBootstrap.interval(figure, leaveOneOut)) : Optional.empty();
    }

    private double score(int system, int metric) {
        return new Calculator(layout.metrics().get(metric)).ofSums(sums, layout.offset(system, metric));
    }

    /** Returns the score without each unit in turn, passing over units on which the metric is undefined. */
    private double[] leaveOneOut(int system, int metric) {
        Calculator calculator = new Calculator(layout.metrics().get(metric));
        int offset = layout.offset(system, metric);
        double[] rest = new double[layout.metrics().get(metric).width() + 1];
        return units.stream()
                .filter(unit -> unit[layout.countOffset(system, metric)] > 0)
                .mapToDouble(unit -> {
                    Arrays.setAll(rest, i -> sums[offset + i] - unit[offset + i]);
                    return calculator.ofSums(rest, 0);
                })
                .toArray();
    }
}
