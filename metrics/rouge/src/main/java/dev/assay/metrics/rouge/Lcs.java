package dev.assay.metrics.rouge;

import dev.assay.metrics.text.internal.Ints;
import dev.assay.metrics.text.internal.Pulse;
import dev.assay.metrics.text.internal.TokenizedText;
import java.util.Arrays;

/**
 * Bit-parallel longest common subsequence (Hyyrö, 2004), 64 reference tokens at a time.
 *
 * <p>A word holds one column of the usual table: bit i is clear where the value rises at reference token i. Only the
 * carries pass from one block of the reference to the next, so memory is one bit for 64 cells.
 */
final class Lcs {
    static final int TOKEN_LIMIT = 50_000;

    /** By term: where it stands in the current block. All zero between calls. */
    private long[] positions = new long[256];

    private long[] columns = new long[256];
    private long[] carries = new long[16];
    private int[] cursors = new int[16];
    private int[] partners = new int[256];
    private final int[] oneLine = new int[1];
    private final Pulse pulse = new Pulse();

    int length(int[] prediction, int[] reference, int vocabularySize) {
        int blocks = prepare(prediction.length, reference.length, vocabularySize);
        oneLine[0] = prediction.length;
        int length = 0;
        for (int block = 0; block < blocks && prediction.length > 0; block++) {
            int first = 64 * block;
            int end = Math.min(reference.length, first + 64);
            place(reference, first, end);
            fillColumns(prediction, oneLine, block, blocks);
            erase(reference, first, end);
            length += Long.bitCount(~columns[prediction.length - 1]);
        }
        return length;
    }

    /**
     * Takes one LCS of each reference line with each prediction line, the one that rouge-score takes.
     *
     * @return for each reference position, a prediction position that it was matched with, or -1; valid until the next call
     */
    int[] align(TokenizedText prediction, TokenizedText reference, int vocabularySize) {
        partners = Ints.atLeast(partners, reference.ids.length);
        Arrays.fill(partners, 0, reference.ids.length, -1);
        cursors = Ints.atLeast(cursors, prediction.lineEnds.length);
        int start = 0;
        for (int end : reference.lineEnds) {
            alignLine(prediction, reference.ids, start, end, vocabularySize);
            start = end;
        }
        return partners;
    }

    private void alignLine(TokenizedText prediction, int[] reference, int start, int end, int vocabularySize) {
        int blocks = prepare(prediction.ids.length, end - start, vocabularySize);
        for (int block = 0; block < blocks - 1; block++) {
            int first = start + 64 * block;
            place(reference, first, first + 64);
            fillColumns(prediction.ids, prediction.lineEnds, block, blocks);
            erase(reference, first, first + 64);
        }
        System.arraycopy(prediction.lineEnds, 0, cursors, 0, prediction.lineEnds.length);
        for (int block = blocks - 1; block >= 0; block--) {
            int first = start + 64 * block;
            int last = Math.min(end, first + 64);
            place(reference, first, last);
            fillColumns(prediction.ids, prediction.lineEnds, block, blocks);
            for (int line = 0; line < prediction.lineEnds.length; line++) {
                cursors[line] =
                        walkBack(prediction.ids, line == 0 ? 0 : prediction.lineEnds[line - 1], cursors[line], first);
            }
            erase(reference, first, last);
        }
    }

    /**
     * Walks back through one block. Equal tokens are always taken; otherwise the walk goes up the reference unless that
     * would lose length. Returns the prediction position at which it left the block.
     */
    private int walkBack(int[] prediction, int lineStart, int cursor, int blockStart) {
        long ahead = -1L;
        for (int j = cursor; j > lineStart; j--) {
            long equal = positions[prediction[j - 1]];
            long stops = (equal | ~columns[j - 1]) & ahead;
            if (stops == 0) {
                return j;
            }
            int bit = 63 - Long.numberOfLeadingZeros(stops);
            if ((equal >>> bit & 1) != 0) {
                partners[blockStart + bit] = j - 1;
                ahead = (1L << bit) - 1;
            } else {
                ahead = (2L << bit) - 1;
            }
        }
        return lineStart;
    }

    private int prepare(int predictionLength, int referenceLength, int vocabularySize) {
        int blocks = (referenceLength + 63) / 64;
        if (positions.length < vocabularySize) {
            positions = new long[2 * vocabularySize];
        }
        if (columns.length < predictionLength) {
            columns = new long[2 * predictionLength];
        }
        if (blocks > 1) {
            int words = (blocks + 1) * ((predictionLength + 63) / 64);
            if (carries.length < words) {
                carries = new long[words];
            }
            Arrays.fill(carries, 0, words, 0);
        }
        return blocks;
    }

    private void fillColumns(int[] prediction, int[] lineEnds, int block, int blocks) {
        pulse.add(prediction.length);
        int j = 0;
        int stride = (prediction.length + 63) / 64;
        for (int end : lineEnds) {
            long column = -1L;
            for (; j < end; j++) {
                long matched = column & positions[prediction[j]];
                long sum = column + matched;
                if (blocks > 1) {
                    int word = block * stride + (j >>> 6);
                    sum += carries[word] >>> j & 1;
                    carries[word + stride] |= (matched | (column & ~sum)) >>> 63 << j;
                }
                column = sum | (column - matched);
                columns[j] = column;
            }
        }
    }

    private void place(int[] reference, int first, int end) {
        for (int i = first; i < end; i++) {
            positions[reference[i]] |= 1L << (i - first);
        }
    }

    private void erase(int[] reference, int first, int end) {
        for (int i = first; i < end; i++) {
            positions[reference[i]] = 0;
        }
    }
}
