package dev.assay.internal.stats;

import dev.assay.internal.sums.Calculator;
import dev.assay.internal.sums.RowLayout;
import dev.assay.internal.sums.SplitMix;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Paired approximate randomisation (Riezler and Maxwell, 2005). Every pair of systems sees the same swaps. */
public final class Randomisation {
    private static final int TRIALS = 10_000;
    private static final int SEED = -1;

    /** With more units than this, no trial swaps all or none of them. */
    private static final int NEVER_ALL_ALIKE = 40;

    /** With more tests than this, not even the smallest p stays under 0.05 once it is corrected. */
    public static final int MOST_CORRECTED = TRIALS / 20;

    /** All swaps of this many units are summed ahead, so that a trial adds one vector for them instead of eight. */
    private static final int BLOCK = 8;

    /** A trial that only reorders a sum must count as a tie. */
    private static final double ROUNDING = 1e-12;

    private final RowLayout layout;
    private final double[] sums;

    /** By system and trial: the sum of the swapped units. Only differences between systems are used. */
    private final double[][][] swapped;

    /** {@code fromFirst} says that every test is against the first system, which saves summing its units. */
    public Randomisation(RowLayout layout, double[] sums, List<double[]> units, boolean fromFirst) {
        this.layout = layout;
        this.sums = sums;
        this.swapped = new double[layout.systems()][][];
        for (int system = 0; system < swapped.length; system++) {
            swapped[system] = swap(fromFirst && system == 0 ? List.of() : shares(units, system, fromFirst));
        }
    }

    /** Returns the two-sided p-value, which is NaN if the difference is not finite. Several threads may call this. */
    public double pValue(int system, int baseline, int metric) {
        Calculator calculator = new Calculator(layout.metrics().get(metric));
        int theirs = layout.offset(baseline, metric);
        int own = layout.offset(system, metric);
        double baselineScore = calculator.ofSums(sums, theirs);
        double score = calculator.ofSums(sums, own);
        double observed = Math.abs(score - baselineScore);
        if (!Double.isFinite(observed)) {
            return Double.NaN;
        }
        double threshold = observed - ROUNDING * Math.max(Math.abs(score), Math.abs(baselineScore));
        int width = layout.metrics().get(metric).width() + 1;
        int start = layout.offset(0, metric);
        double[] after = new double[2 * width];
        int asLarge = 0;
        for (int trial = 0; trial < TRIALS; trial++) {
            for (int i = 0; i < width; i++) {
                double moved = swapped[system][trial][start + i] - swapped[baseline][trial][start + i];
                after[i] = sums[theirs + i] + moved;
                after[width + i] = sums[own + i] - moved;
            }
            // Ties count, or identical systems would come out as significantly different. So does a NaN.
            asLarge += Math.abs(calculator.ofSums(after, width) - calculator.ofSums(after, 0)) < threshold ? 0 : 1;
        }
        return (asLarge + 1.0) / (TRIALS + 1);
    }

    /**
     * Returns the least p that {@link #pValue} can give. A trial that swaps all the units that have a score, or none of
     * them, always ties with what was observed.
     *
     * @param countOffset where a unit has its number of rows with a score
     */
    public static double leastP(List<double[]> units, int countOffset) {
        if (units.stream().filter(unit -> unit[countOffset] > 0).count() > NEVER_ALL_ALIKE) {
            return 1.0 / (TRIALS + 1);
        }
        BitSet swapsSome = new BitSet();
        BitSet keepsSome = new BitSet();
        SplitMix random = new SplitMix(SEED);
        for (int first = 0; first < units.size(); first += BLOCK) {
            int size = Math.min(BLOCK, units.size() - first);
            int scored = 0;
            for (int i = 0; i < size; i++) {
                scored |= units.get(first + i)[countOffset] > 0 ? 1 << i : 0;
            }
            for (int trial = 0; trial < TRIALS; trial++) {
                int subset = random.nextInt(1 << size) & scored;
                swapsSome.set(trial, subset != 0 || swapsSome.get(trial));
                keepsSome.set(trial, subset != scored || keepsSome.get(trial));
            }
        }
        swapsSome.and(keepsSome);
        return (TRIALS - swapsSome.cardinality() + 1.0) / (TRIALS + 1);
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

    /** Returns one system's part of each unit, less the first system's if that is asked for. */
    private List<double[]> shares(List<double[]> units, int system, boolean lessFirst) {
        int offset = layout.offset(system, 0);
        List<double[]> shares = new ArrayList<>();
        for (double[] unit : units) {
            double[] share = Arrays.copyOfRange(unit, offset, offset + layout.systemWidth());
            for (int i = 0; lessFirst && i < share.length; i++) {
                share[i] = share[i] == unit[i] ? 0 : share[i] - unit[i];
            }
            shares.add(share);
        }
        return shares;
    }

    /** Returns, for each trial, the sum of a random half of the units. */
    private double[][] swap(List<double[]> units) {
        int width = layout.systemWidth();
        double[][] trials =
                Stream.generate(() -> new double[width]).limit(TRIALS).toArray(double[][]::new);
        double[][] subsets = new double[1 << BLOCK][width];
        SplitMix random = new SplitMix(SEED);
        for (int first = 0; first < units.size(); first += BLOCK) {
            int count = 1 << Math.min(BLOCK, units.size() - first);
            for (int subset = 1; subset < count; subset++) {
                System.arraycopy(subsets[subset & (subset - 1)], 0, subsets[subset], 0, width);
                Bootstrap.add(units.get(first + Integer.numberOfTrailingZeros(subset)), subsets[subset]);
            }
            for (double[] trial : trials) {
                Bootstrap.add(subsets[random.nextInt(count)], trial);
            }
        }
        return trials;
    }
}
