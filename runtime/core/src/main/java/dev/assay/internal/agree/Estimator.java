package dev.assay.internal.agree;

import dev.assay.internal.results.Range;
import dev.assay.internal.stats.Wilson;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.IntStream;
import org.hipparchus.stat.StatUtils;

/**
 * Estimates the mean label of all rows from the labels of some and the scores of all, by prediction-powered inference
 * (Angelopoulos et al., PPI++, 2023). The value is ppi-python's. Its normal interval is too narrow on a few labels, so
 * this one is Wilson's, for as many rows as would give the estimate's variance.
 */
final class Estimator {
    /** How many standard errors the labelled rows may stray. Chance does so in under 1% of runs. */
    private static final double MOST_STRAY = 3;

    private final List<RatedRow> rows;
    private final int[] labelled;
    private final int[] others;
    private final Clusters clusters;
    private final int labelledClusters;
    private final double meanLabel;
    private final Range range;

    /** True if the labels are 0 and 1 and no two share a cluster, so that their mean fixes their variance. */
    private final boolean isBinomial;

    /** Some rows must have a label, and some none. */
    Estimator(List<RatedRow> rows) {
        this.rows = rows;
        labelled = IntStream.range(0, rows.size())
                .filter(i -> rows.get(i).isLabelled())
                .toArray();
        others = IntStream.range(0, rows.size())
                .filter(i -> !rows.get(i).isLabelled())
                .toArray();
        clusters = new Clusters(rows);
        labelledClusters =
                new Clusters(Arrays.stream(labelled).mapToObj(rows::get).toList()).size();
        DoubleSummaryStatistics labels =
                Arrays.stream(labelled).mapToDouble(this::label).summaryStatistics();
        meanLabel = labels.getAverage();
        boolean verdicts = Arrays.stream(labelled).allMatch(i -> label(i) == 0 || label(i) == 1);
        range = verdicts ? new Range(0, 1) : new Range(labels.getMin(), labels.getMax());
        isBinomial = verdicts && labelledClusters == labelled.length;
    }

    /** Labels that are all the same say nothing of their spread, unless they are verdicts. */
    boolean canEstimate() {
        return range.low() < range.high();
    }

    Measure fromLabelsAlone() {
        return estimate(new double[rows.size()]);
    }

    /** {@code scores} has one for every row, and more is better. */
    Measure estimate(double[] scores) {
        int count = labelled.length;
        double ofLabelled = mean(scores, labelled);
        double ofOthers = mean(scores, others);
        double covariance = Arrays.stream(labelled)
                        .mapToDouble(i -> (label(i) - meanLabel) * (scores[i] - ofLabelled))
                        .sum()
                / count;
        double best = covariance / ((1 + (double) count / others.length) * StatUtils.variance(scores));
        double weight = best > 0 ? Math.min(1, best) : 0;
        double value = Math.max(range.low(), Math.min(range.high(), meanLabel + weight * (ofOthers - ofLabelled)));
        double variance = clusters.sumOfSquaredSums(i -> rows.get(i).isLabelled()
                ? (label(i) - meanLabel - weight * (scores[i] - ofLabelled)) / count
                : weight * (scores[i] - ofOthers) / others.length);
        // A few labels often show none of a metric's mistakes. Half a mistake is added, or it would pass for perfect.
        double mistake = Math.min(span(), weight * (StatUtils.max(scores) - StatUtils.min(scores))) / count;
        return new Measure(value, interval(value, variance + mistake * mistake / 2));
    }

    /** Returns whether the labelled rows score higher, lower, or nearer the extremes or the middle, than by chance. */
    boolean labelsLookChosen(double[] scores) {
        double[] ranks = new Column(scores).ranks;
        double middle = (ranks.length + 1) / 2.0;
        return strays(ranks)
                || strays(Arrays.stream(ranks)
                        .map(rank -> Math.abs(rank - middle))
                        .toArray());
    }

    private boolean strays(double[] figures) {
        double mean = StatUtils.mean(figures);
        double share = (double) labelled.length / rows.size();
        double excess = (mean(figures, labelled) - mean) * labelled.length;
        // Chance strays further if whole clusters were drawn than if single rows were.
        double ofRows = rows.size() * StatUtils.populationVariance(figures);
        double ofClusters = clusters.sumOfSquaredSums(i -> figures[i] - mean);
        double variance = share * (1 - share) * (ofRows + togetherness(share) * (ofClusters - ofRows));
        return variance > 0 && Math.abs(excess) > MOST_STRAY * Math.sqrt(variance);
    }

    /** Returns from 0, if a cluster's rows were labelled independently, to 1, if they were labelled all or none. */
    private double togetherness(double share) {
        double pairs = clusters.sumOfSquaredSums(i -> 1) - rows.size();
        double spread = clusters.sumOfSquaredSums(i -> (rows.get(i).isLabelled() ? 1 : 0) - share);
        return pairs == 0 ? 0 : Math.max(0, Math.min(1, (spread / (share * (1 - share)) - rows.size()) / pairs));
    }

    private Range interval(double value, double variance) {
        if (labelledClusters < 2) {
            return range;
        }
        double share = (meanLabel - range.low()) / span();
        double units = labelledClusters;
        if (share > 0 && share < 1 && variance > 0) {
            double widening = isBinomial ? 1 : Wilson.widening(labelledClusters);
            double unbiased = isBinomial ? variance : variance * labelledClusters / (labelledClusters - 1);
            units = share * (1 - share) * span() * span() / (unbiased * widening * widening);
        }
        Range shares = Wilson.interval((value - range.low()) / span(), units);
        return new Range(
                range.low() + span() * shares.low(), Math.min(range.high(), range.low() + span() * shares.high()));
    }

    private double span() {
        return range.high() - range.low();
    }

    private double label(int row) {
        return rows.get(row).label();
    }

    private static double mean(double[] figures, int[] some) {
        return Arrays.stream(some).mapToDouble(i -> figures[i]).average().orElseThrow();
    }
}
