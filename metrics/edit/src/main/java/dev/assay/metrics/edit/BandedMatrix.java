package dev.assay.metrics.edit;

import dev.assay.metrics.text.internal.Ints;
import dev.assay.metrics.text.internal.Pulse;

/**
 * sacreBLEU's edit distance for TER, which looks only at a band around the diagonal and so is not always the least.
 * The rows of the last prediction are kept, and the next one reuses those of the words that both start with.
 */
final class BandedMatrix {
    private static final int HALF_WIDTH = 25;
    private static final int OUTSIDE = Integer.MAX_VALUE / 2;

    private int[] reference = new int[0];
    private int[] words = new int[64];
    private int length;
    private int filled;
    private final Pulse pulse = new Pulse();

    // By row: its first column, the column after its last, and where its column 0 would lie in cells.
    private int[] firsts = new int[64];
    private int[] ends = new int[64];
    private int[] origins = new int[64];

    private int[] cells = new int[4096];

    /** Lays out the band for predictions of one length, which is above 0. */
    void start(int[] reference, int length) {
        this.reference = reference;
        this.length = length;
        filled = 0;
        words = Ints.atLeast(words, length);
        firsts = Ints.atLeast(firsts, length + 1);
        ends = Ints.atLeast(ends, length + 1);
        origins = Ints.atLeast(origins, length + 1);
        double ratio = (double) reference.length / length;
        int halfWidth = ratio / 2 > HALF_WIDTH ? (int) Math.ceil(ratio / 2 + HALF_WIDTH) : HALF_WIDTH;
        int size = 0;
        for (int i = 0; i <= length; i++) {
            int diagonal = (int) (i * ratio);
            firsts[i] = Math.max(0, diagonal - halfWidth);
            ends[i] =
                    i == 0 || i == length ? reference.length + 1 : Math.min(reference.length + 1, diagonal + halfWidth);
            origins[i] = size - firsts[i];
            size += ends[i] - firsts[i];
        }
        cells = Ints.atLeast(cells, size);
        for (int j = 0; j <= reference.length; j++) {
            cells[j] = j;
        }
    }

    int distance(int[] prediction) {
        int same = 0;
        while (same < filled && words[same] == prediction[same]) {
            same++;
        }
        for (int i = same; i < length; i++) {
            words[i] = prediction[i];
            fillRow(i + 1, prediction[i]);
        }
        filled = length;
        pulse.add((length - same) * 2L * HALF_WIDTH + reference.length);
        return cell(length, reference.length);
    }

    /** Aligns the last prediction. Ties prefer a pair, then a spare word of the prediction, then a missing one. */
    int[] partners() {
        int[] partners = new int[reference.length];
        for (int i = length, j = reference.length; j > 0; ) {
            int cost = cell(i, j);
            if (i > 0 && cost == cell(i - 1, j - 1) + (words[i - 1] == reference[j - 1] ? 0 : 1)) {
                partners[--j] = --i;
            } else if (i > 0 && cost == cell(i - 1, j) + 1) {
                i--;
            } else {
                partners[--j] = Alignment.DELETED;
            }
        }
        return partners;
    }

    private void fillRow(int i, int word) {
        int here = origins[i];
        int above = origins[i - 1];
        int aboveEnd = ends[i - 1];
        int end = ends[i];
        int j = firsts[i];
        int left = OUTSIDE;
        if (j == 0) {
            left = i;
            cells[here + j++] = left;
        }
        for (int diagonal = cell(i - 1, j - 1); j < end; j++) {
            int up = j < aboveEnd ? cells[above + j] : OUTSIDE;
            left = Math.min(left + 1, Math.min(up + 1, diagonal + (word == reference[j - 1] ? 0 : 1)));
            cells[here + j] = left;
            diagonal = up;
        }
    }

    private int cell(int i, int j) {
        return j >= firsts[i] && j < ends[i] ? cells[origins[i] + j] : OUTSIDE;
    }
}
