package dev.assay.internal.stats;

import dev.assay.internal.run.Calculator;
import dev.assay.internal.run.Vector;
import dev.assay.internal.sums.SplitMix;
import java.util.Arrays;
import java.util.List;

/** The percentile bootstrap (Koehn, 2004). All systems and metrics see the same resamples, so differences are paired. */
public final class Bootstrap {
    private static final int RESAMPLES = 1000;

    /** By system, metric and resample. */
    private final double[][][] scores;

    public Bootstrap(Vector vector, List<double[]> units) {
        List<Calculator> calculators =
                vector.metrics().stream().map(Calculator::new).toList();
        scores = new double[vector.systems()][calculators.size()][RESAMPLES];
        for (int resample = 0; resample < RESAMPLES; resample++) {
            double[] sums = draw(units, vector.width(), new SplitMix(resample));
            for (int system = 0; system < vector.systems(); system++) {
                for (int metric = 0; metric < calculators.size(); metric++) {
                    scores[system][metric][resample] =
                            calculators.get(metric).ofSums(sums, vector.offset(system, metric));
                }
            }
        }
    }

    public Range interval(int system, int metric) {
        return Range.middle95(scores[system][metric]);
    }

    /** Returns the interval of a system's score less the first system's. */
    public Range differenceInterval(int system, int metric) {
        double[] differences = new double[RESAMPLES];
        Arrays.setAll(differences, i -> scores[system][metric][i] - scores[0][metric][i]);
        return Range.middle95(differences);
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
