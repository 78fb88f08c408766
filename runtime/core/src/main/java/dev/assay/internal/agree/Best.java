package dev.assay.internal.agree;

import dev.assay.internal.spec.Host;
import dev.assay.internal.stats.Bootstrap;
import dev.assay.internal.stats.Cores;
import dev.assay.internal.sums.SplitMix;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The metric with the highest Spearman correlation, on the labelled rows that all its rivals scored too.
 *
 * @param leads by rival, how much higher, with the interval of a paired bootstrap over clusters
 * @param clear whether every lead's interval lies above 0
 */
public record Best(String key, int rows, Map<String, Measure> leads, boolean clear) {
    /** Returns null if the metrics have too few rows in common, or one is constant on those. */
    static @Nullable Best among(List<Integer> rivals, RatedRows rated, Host host) {
        List<RatedRow> rows = rated.labelled.stream()
                .filter(row -> rivals.stream().allMatch(row::hasScore))
                .toList();
        if (rows.size() < RatedRows.FEWEST_LABELS) {
            return null;
        }
        Column labels = Column.ofLabels(rows);
        List<Column> columns = rivals.stream()
                .map(m -> Column.ofScores(rows, m, rated.metrics.get(m)))
                .toList();
        double[] whole =
                spearman(labels, columns, IntStream.range(0, rows.size()).toArray());
        if (!Arrays.stream(whole).allMatch(Double::isFinite)) {
            return null;
        }
        Clusters clusters = new Clusters(rows);
        double[][] resampled = new double[Bootstrap.RESAMPLES][];
        Cores.share(
                host,
                resampled.length,
                Column.WORK_PER_ROW * resampled.length * rows.size() * columns.size(),
                resample -> {
                    host.check();
                    resampled[resample] = spearman(labels, columns, clusters.draw(new SplitMix(resample)));
                });
        int top = IntStream.range(0, whole.length)
                .reduce((one, other) -> whole[other] > whole[one] ? other : one)
                .orElseThrow();
        Map<String, Measure> leads = new LinkedHashMap<>();
        for (int rival = 0; rival < whole.length; rival++) {
            int other = rival;
            if (other != top) {
                double[] differences = Arrays.stream(resampled)
                        .mapToDouble(each -> each[top] - each[other])
                        .toArray();
                leads.put(
                        rated.metrics.get(rivals.get(other)).key(),
                        new Measure(whole[top] - whole[other], Bootstrap.middle95(differences)));
            }
        }
        boolean clear = clusters.size() >= RatedRows.FEWEST_LABELS
                && leads.values().stream().allMatch(lead -> lead.ci95().low() > 0);
        return new Best(rated.metrics.get(rivals.get(top)).key(), rows.size(), leads, clear);
    }

    private static double[] spearman(Column labels, List<Column> columns, int[] rows) {
        double[] ranks = labels.ranksAmong(rows);
        return columns.stream()
                .mapToDouble(column -> Column.correlation(column.ranksAmong(rows), ranks))
                .toArray();
    }
}
