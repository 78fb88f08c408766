package dev.assay.internal.stats;

import dev.assay.internal.spec.Host;
import dev.assay.internal.sums.RowLayout;
import dev.assay.internal.sums.SplitMix;
import java.util.Arrays;
import java.util.List;

/**
 * For some of a randomisation test's trials, the sum of the random half of the units that each swaps. Every system is
 * summed once, however many pairs it is in.
 */
final class Swaps {
    /** All subsets of this many units are summed ahead, so that a trial adds one vector for them instead of eight. */
    static final int BLOCK = 8;

    private static final int SEED = -1;

    /** The statistics are summed in strips of about this many, so that the subsets stay in the processor's cache. */
    private static final int STRIP = 64;

    private final RowLayout layout;
    private final List<double[]> units;
    private final boolean fromFirst;

    /** Where each strip starts among a unit's statistics, and lastly where they end. */
    private final int[] starts;

    /** By strip and trial. */
    private final double[][][] sums;

    /** {@code fromFirst} says that every test is against the first system, so only differences from it are summed. */
    Swaps(RowLayout layout, List<double[]> units, boolean fromFirst, int trials) {
        this.layout = layout;
        this.units = units;
        this.fromFirst = fromFirst;
        int skipped = fromFirst ? layout.systemWidth() : 0;
        long width = (long) layout.width() - skipped;
        int strips = (int) ((width + STRIP - 1) / STRIP);
        starts = new int[strips + 1];
        Arrays.setAll(starts, strip -> skipped + (int) (width * strip / strips));
        sums = new double[strips][][];
        Arrays.setAll(sums, strip -> new double[trials][starts[strip + 1] - starts[strip]]);
    }

    /** Returns the generator whose next draw says which units of a block a trial swaps. The next trials' draws follow. */
    static SplitMix choices(int block, int trial) {
        return new SplitMix(SEED).skip((long) block * Randomisation.TRIALS + trial);
    }

    /** Sums the trials from one on, in place of those that were held. */
    void sumFrom(int firstTrial, Host host) {
        long additions = (long) sums[0].length * layout.width() * (units.size() / BLOCK);
        Cores.share(host, sums.length, additions, strip -> sum(strip, firstTrial));
    }

    /** Copies out the sums of one of the trials that are held, counting from 0. */
    void copy(int trial, double[] out) {
        for (int strip = 0; strip < sums.length; strip++) {
            System.arraycopy(sums[strip][trial], 0, out, starts[strip], sums[strip][trial].length);
        }
    }

    private void sum(int strip, int firstTrial) {
        for (double[] trial : sums[strip]) {
            Arrays.fill(trial, 0);
        }
        Block[] four = new Block[4];
        Arrays.setAll(four, i -> new Block(starts[strip], starts[strip + 1]));
        for (int block = 0; block * BLOCK < units.size(); block += four.length) {
            for (int i = 0; i < four.length; i++) {
                four[i].moveTo(block + i, firstTrial);
            }
            addToEach(sums[strip], four[0], four[1], four[2], four[3]);
        }
    }

    private static void addToEach(double[][] trials, Block a, Block b, Block c, Block d) {
        for (double[] trial : trials) {
            Bootstrap.add(trial, a.draw(), b.draw(), c.draw(), d.draw());
        }
    }

    /** One strip of the sums of every subset of a few units. Past the last unit it has only the empty subset. */
    private final class Block {
        private final int start;
        private final double[][] subsets;
        private SplitMix random = choices(0, 0);
        private int count;

        Block(int start, int end) {
            this.start = start;
            this.subsets = new double[1 << Math.min(BLOCK, units.size())][end - start];
        }

        void moveTo(int block, int firstTrial) {
            random = choices(block, firstTrial);
            count = 1 << Math.max(0, Math.min(BLOCK, units.size() - block * BLOCK));
            for (int subset = 1; subset < count; subset++) {
                int lowest = Integer.lowestOneBit(subset);
                if (subset == lowest) {
                    copyUnit(units.get(block * BLOCK + Integer.numberOfTrailingZeros(subset)), subsets[subset]);
                } else {
                    setToSum(subsets[subset], subsets[subset - lowest], subsets[lowest]);
                }
            }
        }

        double[] draw() {
            return subsets[random.nextInt(count)];
        }

        private void copyUnit(double[] unit, double[] out) {
            System.arraycopy(unit, start, out, 0, out.length);
            for (int i = 0; fromFirst && i < out.length; i++) {
                double first = unit[(start + i) % layout.systemWidth()];
                // Two infinities must cancel too.
                out[i] = out[i] == first ? 0 : out[i] - first;
            }
        }

        private static void setToSum(double[] out, double[] a, double[] b) {
            for (int i = 0; i < out.length; i++) {
                out[i] = a[i] + b[i];
            }
        }
    }
}
