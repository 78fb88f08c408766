package dev.assay.internal.stats;

import dev.assay.internal.results.Range;
import dev.assay.internal.sums.SplitMix;
import java.util.Arrays;

/**
 * The bootstrap-t interval, from the jackknife's estimate of each unit's influence. A sample that missed a long tail has
 * both a low mean and a low spread; dividing one by the other carries that into the interval, as percentiles cannot.
 */
final class StudentisedBootstrap {
    private StudentisedBootstrap() {}

    /** {@code leaveOneOut} holds the figure without each unit in turn. */
    static Range interval(double figure, double[] leaveOneOut) {
        int n = leaveOneOut.length;
        double mean = Arrays.stream(leaveOneOut).average().orElseThrow();
        double[] influence =
                Arrays.stream(leaveOneOut).map(each -> (n - 1) * (mean - each)).toArray();
        double variance = Arrays.stream(influence).map(each -> each * each).sum() / (n - 1);
        if (!(variance > 0)) {
            return new Range(figure, figure);
        }
        double[] ratios = new double[Bootstrap.RESAMPLES];
        for (int resample = 0; resample < ratios.length; resample++) {
            SplitMix random = new SplitMix(resample);
            double sum = 0;
            double squares = 0;
            for (int draw = 0; draw < n; draw++) {
                double drawn = influence[random.nextInt(n)];
                sum += drawn;
                squares += drawn * drawn;
            }
            // The floor keeps a resample of equal units from giving an endless interval.
            ratios[resample] = sum / n / Math.sqrt(Math.max((squares - sum * sum / n) / (n - 1), variance / n));
        }
        Range middle = Bootstrap.middle95(ratios);
        double spread = Math.sqrt(variance);
        return new Range(figure - spread * middle.high(), figure - spread * middle.low());
    }
}
