package dev.assay.metrics.edit;

import java.util.Arrays;

/**
 * Finds a cheapest alignment in linear memory. Among several it picks the one that RapidFuzz does, so that the counts
 * of substitutions, deletions and insertions are jiwer's too.
 */
final class Aligner {
    /** From this many cells on, RapidFuzz halves the problem (Hirschberg 1975), which can break a tie another way. */
    private static final long MOST_CELLS = 1 << 22;

    private final BitMatrix matrix = new BitMatrix();
    private int[] partners = new int[0];

    Alignment align(int[] reference, int[] prediction, int vocabularySize) {
        matrix.reserve(vocabularySize);
        partners = new int[reference.length];
        Arrays.fill(partners, Alignment.DELETED);
        pair(reference, 0, prediction, 0, Integer.MAX_VALUE);
        return new Alignment(reference, prediction, partners);
    }

    /** Pairs two parts, which start at {@code column} and {@code row} of the whole texts and differ by {@code most}. */
    private void pair(int[] reference, int column, int[] prediction, int row, int most) {
        int head = 0;
        int referenceEnd = reference.length;
        int predictionEnd = prediction.length;
        for (; head < Math.min(referenceEnd, predictionEnd) && reference[head] == prediction[head]; head++) {
            partners[column + head] = row + head;
        }
        while (head < Math.min(referenceEnd, predictionEnd)
                && reference[referenceEnd - 1] == prediction[predictionEnd - 1]) {
            partners[column + --referenceEnd] = row + --predictionEnd;
        }
        if (head == referenceEnd || head == predictionEnd) {
            return;
        }
        int[] columns = Arrays.copyOfRange(reference, head, referenceEnd);
        int[] rows = Arrays.copyOfRange(prediction, head, predictionEnd);
        int bound = Math.min(most, Math.max(columns.length, rows.length));
        long cells = (long) Math.min(columns.length, 2 * bound + 1) * rows.length;
        if (cells < MOST_CELLS || columns.length <= Long.SIZE || rows.length < 10) {
            matrix.fill(columns, rows, bound);
            walkBack(columns.length, column + head, rows.length, row + head);
        } else {
            halve(columns, column + head, rows, row + head);
        }
    }

    private void walkBack(int columns, int column, int rows, int row) {
        for (int i = rows - 1, j = columns - 1; i >= 0 && j >= 0; ) {
            if (matrix.rises(i, j)) {
                j--;
            } else if (i > 0 && matrix.falls(i - 1, j)) {
                i--;
            } else {
                partners[column + j--] = row + i--;
            }
        }
    }

    private void halve(int[] reference, int column, int[] prediction, int row) {
        int[] upper = Arrays.copyOfRange(prediction, 0, prediction.length / 2);
        int[] lower = Arrays.copyOfRange(prediction, upper.length, prediction.length);
        int[] before = matrix.lastRow(reference, upper);
        int[] after = reversed(matrix.lastRow(reversed(reference), reversed(lower)));
        int cut = 0;
        for (int j = 1; j <= reference.length; j++) {
            if (before[j] + after[j] < before[cut] + after[cut]) {
                cut = j;
            }
        }
        pair(Arrays.copyOfRange(reference, 0, cut), column, upper, row, before[cut]);
        pair(Arrays.copyOfRange(reference, cut, reference.length), column + cut, lower, row + upper.length, after[cut]);
    }

    private static int[] reversed(int[] values) {
        int[] reversed = new int[values.length];
        for (int i = 0; i < values.length; i++) {
            reversed[i] = values[values.length - 1 - i];
        }
        return reversed;
    }
}
