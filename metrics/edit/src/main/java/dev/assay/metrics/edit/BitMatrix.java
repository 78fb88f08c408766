package dev.assay.metrics.edit;

import dev.assay.metrics.text.internal.Ints;
import dev.assay.metrics.text.internal.Pulse;
import java.util.Arrays;

/**
 * The Levenshtein matrix as bit vectors of differences (Myers 1999, in Hyyrö's form). A column is a token of the
 * reference and a row one of the prediction. It is filled in strips of 64 columns, so a text of any length and
 * vocabulary needs only one mask for each id.
 */
final class BitMatrix {
    private static final int RISES = 1;
    private static final int FALLS = 2;

    /** By id: where it stands in the strip. All 0 between strips. */
    private long[] positions = new long[256];

    /** By row: how the last column of the strip before differs from the row above. */
    private int[] carries = new int[256];

    /** For each strip and row, two masks: the columns that are 1 above their left neighbour, and those 1 below. */
    private long[] steps = new long[1024];

    private final Pulse pulse = new Pulse();
    private long lastRises;
    private long lastFalls;
    private int band;
    private int height;

    /** Must come before any other call for texts with ids below this size. */
    void reserve(int vocabularySize) {
        if (vocabularySize > positions.length) {
            positions = new long[2 * vocabularySize];
        }
    }

    int distance(int[] reference, int[] prediction) {
        start(prediction.length, 1);
        int distance = prediction.length;
        for (int first = 0; first < reference.length; first += Long.SIZE) {
            fillStrip(reference, first, prediction, 0, prediction.length, 0, 0);
            long columns = -1L >>> Math.max(0, first + Long.SIZE - reference.length);
            distance += Long.bitCount(lastRises & columns) - Long.bitCount(lastFalls & columns);
        }
        return distance;
    }

    /** Returns the prediction's distance from each prefix of the reference, the empty one first. */
    int[] lastRow(int[] reference, int[] prediction) {
        start(prediction.length, 1);
        int[] row = new int[reference.length + 1];
        row[0] = prediction.length;
        for (int j = 0; j < reference.length; j++) {
            if (j % Long.SIZE == 0) {
                fillStrip(reference, j, prediction, 0, prediction.length, 0, 0);
            }
            row[j + 1] = row[j] + (int) (lastRises >>> j & 1) - (int) (lastFalls >>> j & 1);
        }
        return row;
    }

    /** Keeps the cells near enough to the diagonal for a distance of at most {@code most}, for a walk back. */
    void fill(int[] reference, int[] prediction, int most) {
        // The walk also looks at the cells beside its path.
        band = most + 2;
        height = Math.min(prediction.length, Long.SIZE + 2 * band);
        start(prediction.length, (reference.length / Long.SIZE + 1) * height);
        for (int first = 0; first < reference.length; first += Long.SIZE) {
            int top = Math.max(0, first - band);
            int bottom = Math.min(prediction.length, first + Long.SIZE + band);
            fillStrip(reference, first, prediction, top, bottom, 2 * (first / Long.SIZE) * height, 2);
        }
    }

    /** Returns whether the cell after these two tokens is 1 above its left neighbour. */
    boolean rises(int row, int column) {
        return (steps[index(row, column)] >>> column & 1) != 0;
    }

    /** Returns whether the cell after these two tokens is 1 below its left neighbour. */
    boolean falls(int row, int column) {
        return (steps[index(row, column) + 1] >>> column & 1) != 0;
    }

    private int index(int row, int column) {
        return 2 * ((column >> 6) * height + row - Math.max(0, (column & -Long.SIZE) - band));
    }

    private void start(int rows, int keptRows) {
        carries = Ints.atLeast(carries, rows);
        Arrays.fill(carries, 0, rows, RISES);
        if (2 * keptRows > steps.length) {
            steps = new long[4 * keptRows];
        }
    }

    /** With an {@code advance} of 0, each row is written over the one before. */
    private void fillStrip(int[] reference, int first, int[] prediction, int top, int bottom, int at, int advance) {
        pulse.add(bottom - top);
        int end = Math.min(reference.length, first + Long.SIZE);
        for (int j = first; j < end; j++) {
            positions[reference[j]] |= 1L << j;
        }
        sweep(prediction, top, bottom, at, advance);
        for (int j = first; j < end; j++) {
            positions[reference[j]] = 0;
        }
    }

    private void sweep(int[] prediction, int top, int bottom, int start, int advance) {
        long rises = -1L;
        long falls = 0;
        for (int i = top, at = start; i < bottom; i++, at += advance) {
            long carryRises = carries[i] & RISES;
            long carryFalls = carries[i] >> 1;
            long equal = positions[prediction[i]] | carryFalls;
            long likeDiagonal = (((equal & rises) + rises) ^ rises) | equal | falls;
            long risesDown = falls | ~(likeDiagonal | rises);
            long fallsDown = likeDiagonal & rises;
            carries[i] = (int) (risesDown >>> 63) * RISES + (int) (fallsDown >>> 63) * FALLS;
            risesDown = risesDown << 1 | carryRises;
            rises = fallsDown << 1 | carryFalls | ~(likeDiagonal | risesDown);
            falls = risesDown & likeDiagonal;
            steps[at] = rises;
            steps[at + 1] = falls;
        }
        lastRises = rises;
        lastFalls = falls;
    }
}
