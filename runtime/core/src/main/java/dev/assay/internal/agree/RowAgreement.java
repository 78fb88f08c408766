package dev.assay.internal.agree;

import dev.assay.internal.results.Range;
import dev.assay.internal.spec.Host;
import dev.assay.internal.spec.OpenMetric;
import dev.assay.internal.stats.Cores;
import dev.assay.internal.stats.Wilson;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntToDoubleFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/** One metric against the labels, on the rows that have both. */
final class RowAgreement {
    private static final int DISAGREEMENTS = 10;

    /** A score and a label disagree only if their ranks are further apart than this share of the rows. */
    private static final double LEAST_GAP = 0.25;

    final List<RatedRow> rows;
    final Column labels;
    final Column scores;

    private final Clusters clusters;
    private final Host host;
    private final boolean labelsAreVerdicts;
    private final boolean bothAreVerdicts;

    /** What a row that passes scores, once turned round. */
    private final double pass;

    RowAgreement(List<RatedRow> labelled, int index, OpenMetric metric, Host host) {
        this.rows = labelled.stream().filter(row -> row.hasScore(index)).toList();
        this.labels = Column.ofLabels(rows);
        this.scores = Column.ofScores(rows, index, metric);
        this.clusters = new Clusters(rows);
        this.host = host;
        double low = Column.merit(metric.allOrNothingScores().low(), metric);
        double high = Column.merit(metric.allOrNothingScores().high(), metric);
        this.pass = Math.max(low, high);
        this.labelsAreVerdicts = labelled.stream().allMatch(row -> row.label() == 0 || row.label() == 1);
        this.bothAreVerdicts = labelsAreVerdicts && scores.holdsOnly(low, high);
    }

    /** Returns the figures that these rows define, by their names in JSON. */
    Map<String, Measure> figures() {
        Map<String, Measure> figures = new LinkedHashMap<>();
        if (rows.size() < RatedRows.FEWEST_LABELS) {
            return figures;
        }
        if (!Column.isConstant(scores.values) && !Column.isConstant(labels.values)) {
            figures.put("pearson", jackknifed(this::pearson, -1));
            figures.put("spearman", jackknifed(this::spearman, -1));
            figures.put("kendall", jackknifed(new Kendall(scores, labels)::tau, -1));
            if (labelsAreVerdicts) {
                figures.put("auc", jackknifed(this::auc, 0));
            }
            if (bothAreVerdicts) {
                figures.put("kappa", jackknifed(this::kappa, -1));
                figures.put("true_positive_rate", rate(1));
                figures.put("true_negative_rate", rate(0));
            }
        }
        figures.values().removeIf(figure -> !Double.isFinite(figure.value()));
        return figures;
    }

    /** Returns the rows whose score and label are furthest apart in rank, or else whose verdicts differ. */
    List<RatedRow> disagreements() {
        IntToDoubleFunction gap = row -> bothAreVerdicts
                ? Math.abs(verdict(row) - labels.values[row])
                : Math.abs(scores.ranks[row] - labels.ranks[row]) / rows.size();
        return IntStream.range(0, rows.size())
                .filter(row -> gap.applyAsDouble(row) > LEAST_GAP)
                .boxed()
                .sorted(Comparator.comparingDouble(row -> -gap.applyAsDouble(row)))
                .limit(DISAGREEMENTS)
                .map(rows::get)
                .toList();
    }

    private double pearson(int[] some) {
        return Column.correlation(scores.valuesOf(some), labels.valuesOf(some));
    }

    private double spearman(int[] some) {
        return Column.correlation(scores.ranksAmong(some), labels.ranksAmong(some));
    }

    /** Mann and Whitney's U, as a share of the pairs of a pass and a fail. */
    private double auc(int[] some) {
        double[] ranks = scores.ranksAmong(some);
        double passes = 0;
        double rankSum = 0;
        for (int i = 0; i < some.length; i++) {
            passes += labels.values[some[i]];
            rankSum += labels.values[some[i]] * ranks[i];
        }
        return (rankSum - passes * (passes + 1) / 2) / (passes * (some.length - passes));
    }

    private double kappa(int[] some) {
        double byLabel = mean(some, row -> labels.values[row]);
        double byScore = mean(some, this::verdict);
        double chance = byLabel * byScore + (1 - byLabel) * (1 - byScore);
        return (mean(some, row -> verdict(row) == labels.values[row] ? 1 : 0) - chance) / (1 - chance);
    }

    /** Returns the share of the rows with a label to which the metric gives the same verdict. */
    private Measure rate(double label) {
        int[] own = withLabel(label);
        IntToDoubleFunction agrees = i -> verdict(own[i]) == label ? 1 : 0;
        double share = mean(IntStream.range(0, own.length).toArray(), agrees);
        Clusters related = clustersOf(own);
        if (related.areSingleRows()) {
            return new Measure(share, Wilson.interval(share, own.length));
        }
        double[] others = IntStream.range(0, related.folds())
                .mapToDouble(fold -> mean(related.without(fold), agrees))
                .toArray();
        return new Measure(share, Wilson.widerInterval(share, Wilson.effectiveRows(share, own.length, others)));
    }

    /**
     * Gives a statistic that runs from {@code least} to 1 the interval of a share with the jackknife's variance. That
     * stays within the range, leans away from its ends, and has a width even when agreement is perfect.
     */
    private Measure jackknifed(ToDoubleFunction<int[]> statistic, double least) {
        double value = statistic.applyAsDouble(IntStream.range(0, rows.size()).toArray());
        double span = 1 - least;
        double[] others = new double[clusters.folds()];
        Cores.share(host, others.length, Column.WORK_PER_ROW * others.length * rows.size(), fold -> {
            host.check();
            others[fold] = others.length < 2 ? Double.NaN : statistic.applyAsDouble(clusters.without(fold)) / span;
        });
        if (!Arrays.stream(others).allMatch(Double::isFinite)) {
            // The figure rests on a single cluster, so it could be anything.
            return new Measure(value, new Range(least, 1));
        }
        // Rounding may leave a perfect correlation just short of 1.
        double share = Math.rint((value - least) / span * 1e12) / 1e12;
        double units = share == 0 || share == 1
                ? unitsOfPerfectAgreement()
                : Wilson.effectiveRows(share, Double.MAX_VALUE, others);
        Range shares = Wilson.interval(share, units);
        return new Measure(
                value,
                new Range(Math.min(value, least + span * shares.low()), Math.max(value, least + span * shares.high())));
    }

    /** Among verdicts, it is the rarer kind that says how far agreement can be trusted. */
    private int unitsOfPerfectAgreement() {
        return labelsAreVerdicts
                ? Math.min(
                        clustersOf(withLabel(0)).size(),
                        clustersOf(withLabel(1)).size())
                : clusters.size();
    }

    private int[] withLabel(double label) {
        return IntStream.range(0, rows.size())
                .filter(row -> labels.values[row] == label)
                .toArray();
    }

    private Clusters clustersOf(int[] some) {
        return new Clusters(Arrays.stream(some).mapToObj(rows::get).toList());
    }

    private double verdict(int row) {
        return scores.values[row] == pass ? 1 : 0;
    }

    private static double mean(int[] some, IntToDoubleFunction figure) {
        return Arrays.stream(some).mapToDouble(figure).average().orElse(Double.NaN);
    }
}
