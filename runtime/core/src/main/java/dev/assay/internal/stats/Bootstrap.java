package dev.assay.internal.stats;

import dev.assay.internal.results.Range;
import dev.assay.internal.spec.Host;
import dev.assay.internal.sums.Calculator;
import dev.assay.internal.sums.RowLayout;
import dev.assay.internal.sums.SplitMix;
import java.util.Arrays;
import java.util.List;

/** The percentile bootstrap (Koehn, 2004). All systems and metrics see the same resamples, so differences are paired. */
public final class Bootstrap {
    public static final int RESAMPLES = 1000;

    /** A thread takes this many resamples at a time. */
    private static final int TASK = 50;

    /** By system, metric and resample. */
    private final double[][][] scores;

    Bootstrap(RowLayout layout, List<double[]> units, Host host) {
        scores = new double[layout.systems()][layout.metrics().size()][RESAMPLES];
        long additions = (long) RESAMPLES * units.size() * layout.width();
        Cores.share(host, RESAMPLES / TASK, additions, task -> resample(layout, units, task * TASK));
    }

    Range interval(int system, int metric) {
        return middle95(scores[system][metric]);
    }

    /** Returns the interval of one system's score less another's. */
    Range differenceInterval(int system, int baseline, int metric) {
        double[] differences = new double[RESAMPLES];
        Arrays.setAll(differences, i -> scores[system][metric][i] - scores[baseline][metric][i]);
        return middle95(differences);
    }

    /** Returns the middle 95% of some figures, leaving out those that are NaN. */
    public static Range middle95(double[] figures) {
        double[] sorted = figures.clone();
        Arrays.sort(sorted);
        int count = sorted.length;
        while (count > 0 && Double.isNaN(sorted[count - 1])) {
            count--;
        }
        int tail = count / 40;
        return count == 0 ? Range.NONE : new Range(sorted[tail], sorted[count - tail - 1]);
    }

    /** Adds four vectors in turn, which rounds as four passes would, and is quicker. */
    static void add(double[] sums, double[] a, double[] b, double[] c, double[] d) {
        for (int i = 0; i < sums.length; i++) {
            sums[i] = sums[i] + a[i] + b[i] + c[i] + d[i];
        }
    }

    private void resample(RowLayout layout, List<double[]> units, int first) {
        List<Calculator> calculators =
                layout.metrics().stream().map(Calculator::new).toList();
        for (int resample = first; resample < first + TASK; resample++) {
            double[] sums = draw(units, layout.width(), new SplitMix(resample));
            for (int system = 0; system < layout.systems(); system++) {
                for (int metric = 0; metric < calculators.size(); metric++) {
                    scores[system][metric][resample] =
                            calculators.get(metric).ofSums(sums, layout.offset(system, metric));
                }
            }
        }
    }

    private static double[] draw(List<double[]> units, int width, SplitMix random) {
        double[] sums = new double[width];
        double[] none = new double[width];
        int count = units.size();
        for (int left = count; left > 0; left -= 4) {
            add(
                    sums,
                    units.get(random.nextInt(count)),
                    left > 1 ? units.get(random.nextInt(count)) : none,
                    left > 2 ? units.get(random.nextInt(count)) : none,
                    left > 3 ? units.get(random.nextInt(count)) : none);
        }
        return sums;
    }
}
