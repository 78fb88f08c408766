package dev.assay.internal.stats;

import dev.assay.internal.results.Range;
import java.util.Arrays;

/** Wilson's score interval for a share. Unlike a bootstrap's, it has a width even when every row is right. */
public final class Wilson {
    private static final double Z = 1.959963984540054;

    private Wilson() {}

    public static Range interval(double share, double rows) {
        return new Range(share == 0 ? 0 : end(share, rows, -1), share == 1 ? 1 : end(share, rows, 1));
    }

    /** Reaches half a row further each way (Newcombe, 1998), for a number of rows that is itself an estimate. */
    public static Range widerInterval(double share, double rows) {
        return new Range(
                interval(Math.max(0, share - 0.5 / rows), rows).low(),
                interval(Math.min(1, share + 0.5 / rows), rows).high());
    }

    private static double end(double share, double rows, int side) {
        double pull = Z * Z / rows;
        return (share + pull / 2 + side * Math.sqrt(pull * share * (1 - share) + pull * pull / 4)) / (1 + pull);
    }

    /**
     * Returns how many independent rows would say as much as these clustered ones (Korn and Graubard, 1998).
     *
     * @param leaveOneOut the share without each cluster in turn
     */
    public static double effectiveRows(double share, double rows, double[] leaveOneOut) {
        int clusters = leaveOneOut.length;
        if (share == 0 || share == 1 || clusters < 2) {
            // Nothing shows how alike a cluster's rows are, so take them to be the same.
            return clusters;
        }
        double mean = Arrays.stream(leaveOneOut).average().orElseThrow();
        double variance = Arrays.stream(leaveOneOut)
                        .map(each -> (each - mean) * (each - mean))
                        .sum()
                * (clusters - 1)
                / clusters;
        double widening = widening(clusters);
        return Math.min(rows, share * (1 - share) / variance) / (widening * widening);
    }

    /** Returns how much wider an interval must be if its variance is estimated from so many clusters. */
    public static double widening(int clusters) {
        return studentT(clusters - 1) / Z;
    }

    /** Student's 97.5th percentile, by Fisher's series. It is within 0.2% from five degrees of freedom on. */
    private static double studentT(int degrees) {
        return Z + 2.372 / degrees + 2.822 / Math.pow(degrees, 2) + 2.556 / Math.pow(degrees, 3);
    }
}
