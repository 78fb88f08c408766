package dev.assay.internal.stats;

import dev.assay.internal.results.Range;
import dev.assay.internal.sums.Calculator;
import dev.assay.internal.sums.RowLayout;
import dev.assay.internal.sums.SplitMix;
import java.util.Arrays;
import java.util.List;

/** The percentile bootstrap (Koehn, 2004). All systems and metrics see the same resamples, so differences are paired. */
public final class Bootstrap {
    public static final int RESAMPLES = 1000;

    /** By system, metric and resample. */
    private final double[][][] scores;

    public Bootstrap(RowLayout layout, List<double[]> units) {
        List<Calculator> calculators =
                layout.metrics().stream().map(Calculator::new).toList();
        scores = new double[layout.systems()][calculators.size()][RESAMPLES];
        for (int resample = 0; resample < RESAMPLES; resample++) {
            double[] sums = draw(units, layout.width(), new SplitMix(resample));
            for (int system = 0; system < layout.systems(); system++) {
                for (int metric = 0; metric < calculators.size(); metric++) {
                    scores[system][metric][resample] =
                            calculators.get(metric).ofSums(sums, layout.offset(system, metric));
                }
            }
        }
    }

    public Range interval(int system, int metric) {
        return middle95(scores[system][metric]);
    }

    /** Returns the interval of one system's score less another's. */
    public Range differenceInterval(int system, int baseline, int metric) {
        double[] differences = new double[RESAMPLES];
        Arrays.setAll(differences, i -> scores[system][metric][i] - scores[baseline][metric][i]);
        return middle95(differences);
    }

    /** Returns the middle 95% of some figures, leaving out those that are NaN. */
    public static Range middle95(double[] figures) {
        double[] sorted = Arrays.stream(figures)
                .filter(figure -> !Double.isNaN(figure))
                .sorted()
                .toArray();
        int tail = sorted.length / 40;
        return sorted.length == 0 ? Range.NONE : new Range(sorted[tail], sorted[sorted.length - tail - 1]);
    }

    private static double[] draw(List<double[]> units, int width, SplitMix random) {
        double[] sums = new double[width];
        for (int draw = 0; draw < units.size(); draw++) {
            add(units.get(random.nextInt(units.size())), sums);
        }
        return sums;
    }

    static void add(double[] unit, double[] sums) {
        for (int i = 0; i < sums.length; i++) {
            sums[i] += unit[i];
        }
    }
}
