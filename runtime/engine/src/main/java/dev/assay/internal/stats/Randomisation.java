package dev.assay.internal.stats;

import dev.assay.internal.run.Calculator;
import dev.assay.internal.run.Vector;
import dev.assay.internal.sums.SplitMix;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Paired approximate randomisation (Riezler and Maxwell, 2005) of one system against the first. */
public final class Randomisation {
    private static final int TRIALS = 10_000;

    /** All swaps of this many units are summed ahead, so that a trial adds one vector for them instead of eight. */
    private static final int BLOCK = 8;

    /** A trial that only reorders a sum must count as a tie. */
    private static final double ROUNDING = 1e-12;

    private Randomisation() {}

    /** Returns each metric's p-value, which is NaN if its difference is not finite. */
    public static double[] pValues(Vector vector, double[] sums, List<double[]> units, int system) {
        int width = vector.systemWidth();
        double[][] moved = swap(differences(units, system * width, width), width);
        double[] pValues = new double[vector.metrics().size()];
        for (int m = 0; m < pValues.length; m++) {
            pValues[m] = pValue(
                    new Calculator(vector.metrics().get(m)),
                    sums,
                    vector.offset(0, m),
                    vector.offset(system, m),
                    vector.metrics().get(m).width() + 1,
                    moved);
        }
        return pValues;
    }

    /** Applies Holm's step-down correction. A NaN stays one, and is not counted as a test. */
    public static double[] holm(double[] pValues) {
        List<Integer> ascending = IntStream.range(0, pValues.length)
                .filter(i -> !Double.isNaN(pValues[i]))
                .boxed()
                .sorted(Comparator.comparingDouble(i -> pValues[i]))
                .toList();
        double[] adjusted = pValues.clone();
        double floor = 0;
        for (int rank = 0; rank < ascending.size(); rank++) {
            floor = Math.max(floor, Math.min(1, (ascending.size() - rank) * pValues[ascending.get(rank)]));
            adjusted[ascending.get(rank)] = floor;
        }
        return adjusted;
    }

    private static double pValue(
            Calculator calculator, double[] sums, int baseline, int other, int width, double[][] moved) {
        double baselineScore = calculator.ofSums(sums, baseline);
        double observed = Math.abs(calculator.ofSums(sums, other) - baselineScore);
        if (!Double.isFinite(observed)) {
            return Double.NaN;
        }
        double threshold = observed - ROUNDING * Math.max(observed, Math.abs(baselineScore));
        double[] swapped = new double[2 * width];
        int asLarge = 0;
        for (double[] trial : moved) {
            for (int i = 0; i < width; i++) {
                swapped[i] = sums[baseline + i] + trial[baseline + i];
                swapped[width + i] = sums[other + i] - trial[baseline + i];
            }
            // Ties count, or identical systems would come out as significantly different. So does a NaN.
            asLarge += Math.abs(calculator.ofSums(swapped, width) - calculator.ofSums(swapped, 0)) < threshold ? 0 : 1;
        }
        return (asLarge + 1.0) / (TRIALS + 1);
    }

    /** Returns what swapping each unit moves from the system to the baseline. */
    private static List<double[]> differences(List<double[]> units, int offset, int width) {
        List<double[]> differences = new ArrayList<>();
        for (double[] unit : units) {
            double[] difference = new double[width];
            Arrays.setAll(difference, i -> unit[offset + i] == unit[i] ? 0 : unit[offset + i] - unit[i]);
            differences.add(difference);
        }
        return differences;
    }

    /** Returns, for each trial, the sum of a random half of the differences. */
    private static double[][] swap(List<double[]> differences, int width) {
        double[][] trials =
                Stream.generate(() -> new double[width]).limit(TRIALS).toArray(double[][]::new);
        double[][] subsets = new double[1 << BLOCK][width];
        SplitMix random = new SplitMix(-1);
        for (int first = 0; first < differences.size(); first += BLOCK) {
            int count = 1 << Math.min(BLOCK, differences.size() - first);
            for (int subset = 1; subset < count; subset++) {
                System.arraycopy(subsets[subset & (subset - 1)], 0, subsets[subset], 0, width);
                Bootstrap.add(differences.get(first + Integer.numberOfTrailingZeros(subset)), subsets[subset]);
            }
            for (double[] trial : trials) {
                Bootstrap.add(subsets[random.nextInt(count)], trial);
            }
        }
        return trials;
    }
}
