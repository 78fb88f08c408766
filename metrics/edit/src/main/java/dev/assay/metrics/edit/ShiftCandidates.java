package dev.assay.metrics.edit;

import java.util.Arrays;

/** The shifts that one round of TER's search may make, in Tercom's order of preference. */
final class ShiftCandidates {
    /** The search for one reference ends, without its last round, when it has met this many. */
    static final int MOST = 1000;

    private static final int LONGEST_RUN = 10;
    private static final int FURTHEST = 50;

    // A key holds the gain, the run's length, and its start and target inverted, so that the best key is the largest.
    private static final int POSITION_BITS = 20;
    private static final int POSITION_MASK = (1 << POSITION_BITS) - 1;
    private static final int LENGTH_AT = 2 * POSITION_BITS;
    private static final int LENGTH_MASK = 0xF;
    private static final int GAIN_AT = LENGTH_AT + 4;

    private final long[] keys = new long[MOST + LONGEST_RUN * (LONGEST_RUN + 1)];
    private int count;
    private int wordCount;

    private boolean[] wordRight = new boolean[64];
    private boolean[] referenceRight = new boolean[64];

    /** By position in the reference, plus 1: the place just after the word that is aligned to it, or else the latest. */
    private int[] targets = new int[64];

    /** Lists the candidates and returns their number, or stops early at {@code allowed} or more. */
    int find(int[] words, int[] reference, int[] partners, int allowed) {
        readAlignment(words, reference, partners);
        count = 0;
        wordCount = words.length;
        for (int start = 0; start < words.length; start++) {
            int end = Math.min(reference.length, start + FURTHEST + 1);
            for (int j = Math.max(0, start - FURTHEST); j < end; j++) {
                // A run that is already aligned here would be moved into itself.
                if (reference[j] == words[start] && partners[j] != start) {
                    addRuns(words, start, reference, j);
                    if (count >= allowed) {
                        return count;
                    }
                }
            }
        }
        return count;
    }

    Shift shift(int index) {
        long key = keys[index];
        return Shift.toTarget(
                (int) (~key >> POSITION_BITS) & POSITION_MASK,
                (int) (key >> LENGTH_AT) & LENGTH_MASK,
                (int) ~key & POSITION_MASK,
                wordCount);
    }

    int gain(int index) {
        return (int) (keys[index] >> GAIN_AT);
    }

    void setGain(int index, int gain) {
        keys[index] = (long) gain << GAIN_AT | (keys[index] & ((1L << GAIN_AT) - 1));
    }

    /** Returns the one with the largest gain, then the longest run, the earliest start and the earliest target. */
    int best() {
        int best = 0;
        for (int i = 1; i < count; i++) {
            if (keys[i] > keys[best]) {
                best = i;
            }
        }
        return best;
    }

    private void readAlignment(int[] words, int[] reference, int[] partners) {
        int longest = Math.max(words.length, reference.length) + 1;
        if (longest > targets.length) {
            targets = new int[2 * longest];
            wordRight = new boolean[targets.length];
            referenceRight = new boolean[targets.length];
        }
        Arrays.fill(wordRight, 0, words.length, false);
        for (int j = 0; j < reference.length; j++) {
            int partner = partners[j];
            referenceRight[j] = partner != Alignment.DELETED && words[partner] == reference[j];
            if (referenceRight[j]) {
                wordRight[partner] = true;
            }
            targets[j + 1] = partner == Alignment.DELETED ? targets[j] : partner + 1;
        }
    }

    private void addRuns(int[] words, int start, int[] reference, int first) {
        int longest = Math.min(LONGEST_RUN, Math.min(words.length - start, reference.length - first));
        int aligned = targets[first + 1] - 1;
        boolean wordsRight = true;
        boolean placeRight = true;
        for (int length = 1;
                length <= longest && words[start + length - 1] == reference[first + length - 1];
                length++) {
            wordsRight &= wordRight[start + length - 1];
            placeRight &= referenceRight[first + length - 1];
            if (!wordsRight && !placeRight && (aligned < start || aligned >= start + length)) {
                addTargets(start, length, first);
            }
        }
    }

    private void addTargets(int start, int length, int first) {
        long run = (long) length << LENGTH_AT | (long) (~start & POSITION_MASK) << POSITION_BITS;
        for (int j = first; j <= first + length; j++) {
            if (j == first || targets[j] != targets[j - 1]) {
                keys[count++] = run | (~targets[j] & POSITION_MASK);
            }
        }
    }
}
