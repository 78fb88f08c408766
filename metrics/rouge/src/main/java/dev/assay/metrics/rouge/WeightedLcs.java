package dev.assay.metrics.rouge;

import dev.assay.metrics.text.internal.Pulse;
import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** Lin's table for the weighted LCS, in which an unbroken run of k matches is worth k to the power of the weight. */
final class WeightedLcs {
    static final int TOKEN_LIMIT = 25_000;

    private double[] values = new double[256];
    private int[] runs = new int[256];
    private double[] worth = new double[0];
    private double weight;
    private final Pulse pulse = new Pulse();

    /** The value of the table's far corner, for {@code reference[start..end)} and {@code prediction[from..to)}. */
    double value(int[] prediction, int from, int to, int[] reference, int start, int end, double weight) {
        return fill(prediction, from, to, reference, start, end, weight, null);
    }

    /** Walks the table back, and writes a prediction position into {@code partners} at each reference position passed. */
    void align(int[] prediction, int from, int to, int[] reference, int start, int end, double weight, int[] partners) {
        int width = to - from;
        BitSet goesLeft = new BitSet(width * (end - start));
        fill(prediction, from, to, reference, start, end, weight, goesLeft);
        for (int i = end - 1, j = to - 1; i >= start && j >= from; ) {
            if (reference[i] == prediction[j]) {
                partners[i--] = j--;
            } else if (goesLeft.get((i - start) * width + j - from)) {
                j--;
            } else {
                i--;
            }
        }
    }

    private double fill(
            int[] prediction,
            int from,
            int to,
            int[] reference,
            int start,
            int end,
            double weight,
            @Nullable BitSet goesLeft) {
        int width = to - from;
        prepare(width, Math.min(width, end - start), weight);
        double left = 0;
        for (int i = start; i < end; i++) {
            pulse.add(width);
            double diagonal = 0;
            int diagonalRun = 0;
            left = 0;
            for (int j = 0; j < width; j++) {
                double above = values[j];
                int run = 0;
                if (reference[i] == prediction[from + j]) {
                    run = diagonalRun + 1;
                    // In this order, as in the Perl script: rounding can settle a tie.
                    left = (diagonal + worth[run]) - worth[diagonalRun];
                } else if (above >= left) {
                    left = above;
                } else if (goesLeft != null) {
                    goesLeft.set((i - start) * width + j);
                }
                diagonal = above;
                diagonalRun = runs[j];
                values[j] = left;
                runs[j] = run;
            }
        }
        return left;
    }

    private void prepare(int width, int longestRun, double weight) {
        if (values.length < width) {
            values = new double[2 * width];
            runs = new int[2 * width];
        }
        Arrays.fill(values, 0, width, 0);
        Arrays.fill(runs, 0, width, 0);
        if (weight != this.weight || worth.length <= longestRun) {
            this.weight = weight;
            worth = new double[2 * longestRun + 1];
            for (int run = 1; run < worth.length; run++) {
                // Not StrictMath, whose last bit often differs from that of the C library under Perl.
                worth[run] = Math.pow(run, weight);
            }
        }
    }
}
