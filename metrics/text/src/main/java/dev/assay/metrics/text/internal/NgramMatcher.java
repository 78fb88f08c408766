package dev.assay.metrics.text.internal;

import java.util.Arrays;

/**
 * Counts clipped n-gram matches, order by order.
 *
 * <p>An n-gram's id stands for the ids of the two (n-1)-grams that it overlaps, so keys are exact at any order. It can
 * match only if both of those did, which leaves few to look up at the higher orders.
 */
public final class NgramMatcher {
    private static final int UNMATCHED = -1;

    private final ShortNgramMatcher bitwise = new ShortNgramMatcher();
    private final Pulse pulse = new Pulse();

    /** The n-gram that starts at each position of the prediction, and then of each reference. */
    private int[] grams = new int[256];

    private int[] predicted = new int[256];
    private int[] allowed = new int[256];
    private int[] seen = new int[256];
    private long[] pairKeys = new long[512];
    private int[] pairIds = new int[512];

    /**
     * Sets {@code matches[n - 1]} for n up to {@code orders}. An n-gram counts at most as often as the one reference,
     * of those from {@code first} up to {@code end}, that has it most.
     */
    public void count(TokenizedRow row, int first, int end, int orders, int[] matches) {
        // A long prediction is counted afresh for each of its references, of which there may be thousands.
        pulse.add((long) orders * row.prediction.ids.length + row.vocabularySize);
        Arrays.fill(matches, 0, orders, 0);
        if (ShortNgramMatcher.suits(row, first, end, orders)) {
            bitwise.count(row, first, end, orders, matches);
        } else {
            countByHashing(row, first, end, orders, matches);
        }
    }

    private void countByHashing(TokenizedRow row, int first, int end, int orders, int[] matches) {
        TokenizedText[] references = row.references;
        int length = row.prediction.ids.length;
        int total = load(row, first, end);
        int kinds = row.vocabularySize;
        for (int order = 0; order < orders; order++) {
            Arrays.fill(predicted, 0, kinds, 0);
            Arrays.fill(allowed, 0, kinds, 0);
            tally(0, length, predicted);
            int start = length + 1;
            for (int r = first; r < end; r++) {
                int stop = start + references[r].ids.length;
                if (r == first) {
                    tally(start, stop, allowed);
                } else {
                    raiseAllowed(start, stop);
                }
                start = stop + 1;
            }
            matches[order] = clip(kinds);
            if (matches[order] < 2 || order + 1 == orders) {
                return;
            }
            kinds = lengthen(length, total);
        }
    }

    /** Lays the texts end to end, each followed by a position that no n-gram can cross. */
    private int load(TokenizedRow row, int first, int end) {
        int total = row.prediction.ids.length + 1;
        for (int r = first; r < end; r++) {
            total += row.references[r].ids.length + 1;
        }
        grams = Ints.atLeast(grams, total);
        int kinds = Math.max(row.vocabularySize, row.prediction.ids.length);
        predicted = Ints.atLeast(predicted, kinds);
        allowed = Ints.atLeast(allowed, kinds);
        seen = Ints.atLeast(seen, kinds);
        int next = append(row.prediction.ids, 0);
        for (int r = first; r < end; r++) {
            next = append(row.references[r].ids, next);
        }
        return total;
    }

    private int append(int[] ids, int start) {
        System.arraycopy(ids, 0, grams, start, ids.length);
        grams[start + ids.length] = UNMATCHED;
        return start + ids.length + 1;
    }

    private void tally(int start, int end, int[] counts) {
        for (int i = start; i < end; i++) {
            if (grams[i] != UNMATCHED) {
                counts[grams[i]]++;
            }
        }
    }

    private void raiseAllowed(int start, int end) {
        tally(start, end, seen);
        for (int i = start; i < end; i++) {
            int gram = grams[i];
            if (gram != UNMATCHED) {
                allowed[gram] = Math.max(allowed[gram], seen[gram]);
                seen[gram] = 0;
            }
        }
    }

    private int clip(int kinds) {
        int matches = 0;
        for (int gram = 0; gram < kinds; gram++) {
            allowed[gram] = Math.min(allowed[gram], predicted[gram]);
            matches += allowed[gram];
        }
        return matches;
    }

    /** Replaces each n-gram by the one a term longer, and returns how many distinct ones the prediction has. */
    private int lengthen(int predictionLength, int total) {
        int capacity = Integer.highestOneBit(predictionLength) * 4;
        if (capacity > pairKeys.length) {
            pairKeys = new long[capacity];
            pairIds = new int[capacity];
        }
        Arrays.fill(pairKeys, 0, capacity, 0);
        int kinds = 0;
        for (int i = 0; i + 1 < total; i++) {
            int left = grams[i];
            int right = grams[i + 1];
            int gram = UNMATCHED;
            if ((left | right) >= 0 && allowed[left] > 0 && allowed[right] > 0) {
                long key = ((long) left << 32 | right) + 1;
                int slot = (int) ((key * 0x9E3779B97F4A7C15L) >>> 36) & (capacity - 1);
                while (pairKeys[slot] != key && pairKeys[slot] != 0) {
                    slot = (slot + 1) & (capacity - 1);
                }
                if (pairKeys[slot] == key) {
                    gram = pairIds[slot];
                } else if (i < predictionLength) {
                    pairKeys[slot] = key;
                    gram = kinds++;
                    pairIds[slot] = gram;
                }
            }
            grams[i] = gram;
        }
        return kinds;
    }
}
