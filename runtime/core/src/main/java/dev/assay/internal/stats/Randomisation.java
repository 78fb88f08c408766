package dev.assay.internal.stats;

import dev.assay.internal.spec.Host;
import dev.assay.internal.sums.Calculator;
import dev.assay.internal.sums.RowLayout;
import dev.assay.internal.sums.SplitMix;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** Paired approximate randomisation (Riezler and Maxwell, 2005). Every pair of systems sees the same swaps. */
public final class Randomisation {
    static final int TRIALS = 10_000;

    /** With more units than this, no trial swaps all or none of them. */
    private static final int NEVER_ALL_ALIKE = 40;

    /** With more tests than this, not even the smallest p stays under 0.05 once it is corrected. */
    public static final int MOST_CORRECTED = TRIALS / 20;

    /** The trials are made in as many rounds as keep their sums within this many numbers, which take 32 MB. */
    private static final int MOST_SUMS = 4_000_000;

    /** A thread takes this many trials at a time. A round has a whole number of such tasks. */
    private static final int TASK = 250;

    /** A trial that only reorders a sum must count as a tie. */
    private static final double ROUNDING = 1e-12;

    private final RowLayout layout;
    private final double[] sums;

    private final List<Pair> pairs;

    /** By metric and pair: the least difference that counts as one as large as was observed, or NaN for no test. */
    private final double[][] thresholds;

    /** By metric and pair: how many trials gave such a difference. */
    private final int[][] asLarge;

    /** Tests each pair on each metric. */
    public Randomisation(RowLayout layout, double[] sums, List<double[]> units, List<Pair> pairs, Host host) {
        this.layout = layout;
        this.sums = sums;
        this.pairs = pairs;
        this.thresholds = new double[layout.metrics().size()][];
        this.asLarge = new int[thresholds.length][pairs.size()];
        Arrays.setAll(thresholds, this::thresholds);
        int tasks = TRIALS / TASK;
        int rounds = (int) Math.min(tasks, 1 + (long) TRIALS * layout.width() / MOST_SUMS);
        while (tasks % rounds != 0) {
            rounds++;
        }
        int trials = TRIALS / rounds;
        Swaps swaps = new Swaps(layout, units, pairs.stream().allMatch(pair -> pair.baseline() == 0), trials);
        long scores = 2L * trials * pairs.size() * thresholds.length;
        for (int first = 0; first < TRIALS; first += trials) {
            host.checkpoint().run();
            swaps.sumFrom(first, host);
            Cores.share(host, trials / TASK, scores * Cores.SCORE, task -> runTrials(swaps, task * TASK));
        }
    }

    /** Returns each pair's two-sided p-value, which is NaN if its difference is not finite. */
    public double[] pValues(int metric) {
        double[] pValues = new double[pairs.size()];
        Arrays.setAll(
                pValues,
                pair -> Double.isNaN(thresholds[metric][pair])
                        ? Double.NaN
                        : (asLarge[metric][pair] + 1.0) / (TRIALS + 1));
        return pValues;
    }

    /**
     * Returns the least p that {@link #pValues} can give. A trial that swaps all the units that have a score, or none of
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
        for (int first = 0; first < units.size(); first += Swaps.BLOCK) {
            SplitMix random = Swaps.choices(first / Swaps.BLOCK, 0);
            int size = Math.min(Swaps.BLOCK, units.size() - first);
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

    private double[] thresholds(int metric) {
        Calculator calculator = new Calculator(layout.metrics().get(metric));
        double[] least = new double[pairs.size()];
        for (int pair = 0; pair < least.length; pair++) {
            double baseline =
                    calculator.ofSums(sums, layout.offset(pairs.get(pair).baseline(), metric));
            double score = calculator.ofSums(sums, layout.offset(pairs.get(pair).system(), metric));
            double observed = Math.abs(score - baseline);
            least[pair] = Double.isFinite(observed)
                    ? observed - ROUNDING * Math.max(Math.abs(score), Math.abs(baseline))
                    : Double.NaN;
        }
        return least;
    }

    private void runTrials(Swaps swaps, int first) {
        double[] swapped = new double[layout.width()];
        for (int metric = 0; metric < thresholds.length; metric++) {
            Calculator calculator = new Calculator(layout.metrics().get(metric));
            double[] after = new double[layout.metrics().get(metric).width() + 1];
            int[] counts = new int[pairs.size()];
            for (int trial = first; trial < first + TASK; trial++) {
                swaps.copy(trial, swapped);
                for (int pair = 0; pair < counts.length; pair++) {
                    if (Double.isNaN(thresholds[metric][pair])) {
                        continue;
                    }
                    int own = layout.offset(pairs.get(pair).system(), metric);
                    int theirs = layout.offset(pairs.get(pair).baseline(), metric);
                    double difference = calculator.ofSums(exchange(swapped, own, theirs, after), 0)
                            - calculator.ofSums(exchange(swapped, theirs, own, after), 0);
                    // Ties count, or identical systems would come out as significantly different. So does a NaN.
                    counts[pair] += Math.abs(difference) < thresholds[metric][pair] ? 0 : 1;
                }
            }
            synchronized (asLarge) {
                for (int pair = 0; pair < counts.length; pair++) {
                    asLarge[metric][pair] += counts[pair];
                }
            }
        }
    }

    /** Fills in and returns one system's sums once it has given up its swapped units for those of another. */
    private double[] exchange(double[] swapped, int own, int other, double[] after) {
        for (int i = 0; i < after.length; i++) {
            after[i] = sums[own + i] - (swapped[own + i] - swapped[other + i]);
        }
        return after;
    }
}
