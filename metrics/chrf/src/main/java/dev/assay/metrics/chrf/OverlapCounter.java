package dev.assay.metrics.chrf;

import dev.assay.metrics.text.internal.NgramMatcher;
import dev.assay.metrics.text.internal.Pulse;
import dev.assay.metrics.text.internal.TokenizedRow;
import java.util.Arrays;

/**
 * Counts the clipped n-gram matches of a prediction and one reference.
 *
 * <p>Sentences need no table of n-grams. For each position of the prediction, one bit mask holds the positions of the
 * reference at which the same n-gram starts. It takes the first that is still free, which is what clipping means, and
 * two neighbouring masks give that of the next order. This is quadratic, so longer texts go to {@link NgramMatcher}.
 */
final class OverlapCounter {
    static final int HIGHEST_ORDER = 32;

    private static final int LONGEST_BY_MASKS = 512;

    /** Java's quick compiler copies an array much faster than it fills one. */
    private static final long[] ALL_WAITING = new long[HIGHEST_ORDER * LONGEST_BY_MASKS];

    static {
        Arrays.fill(ALL_WAITING, -1L);
    }

    private final NgramMatcher matcher = new NgramMatcher();
    private final Pulse pulse = new Pulse();
    private final int[] matches = new int[HIGHEST_ORDER];
    private final long[] masks = new long[LONGEST_BY_MASKS + 1];

    /** By order and position of the prediction: all ones until that n-gram has found its match. */
    private final long[] waiting = new long[HIGHEST_ORDER * LONGEST_BY_MASKS];

    /** By id: where it stands in the window. All 0 between windows. */
    private long[] positions = new long[256];

    /** Returns the matches at each order, from 1 up, in an array that the next call reuses. */
    int[] count(TokenizedRow row, int reference, int orders) {
        int[] predicted = row.prediction.ids;
        int[] expected = row.references[reference].ids;
        if (Math.max(predicted.length, expected.length) > LONGEST_BY_MASKS) {
            matcher.count(row, reference, reference + 1, orders, matches);
            return matches;
        }
        if (row.vocabularySize > positions.length) {
            positions = new long[2 * row.vocabularySize];
        }
        pulse.add((long) orders * predicted.length);
        Arrays.fill(matches, 0, orders, 0);
        System.arraycopy(ALL_WAITING, 0, waiting, 0, orders * predicted.length);
        // Windows overlap, so that an n-gram which starts in one's own part also ends in it.
        int stride = Long.SIZE - (orders - 1);
        for (int start = 0; ; start += stride) {
            boolean last = start + Long.SIZE >= expected.length;
            loadMasks(predicted, expected, start, last ? expected.length : start + Long.SIZE);
            long own = last ? -1L : -1L >>> (orders - 1);
            for (int order = 0; order < orders; order++) {
                matches[order] += takeAndLengthen(order * predicted.length, predicted.length - order, own);
            }
            if (last) {
                return matches;
            }
        }
    }

    private void loadMasks(int[] predicted, int[] expected, int start, int end) {
        for (int j = start; j < end; j++) {
            positions[expected[j]] |= 1L << (j - start);
        }
        for (int i = 0; i < predicted.length; i++) {
            masks[i] = positions[predicted[i]];
        }
        for (int j = start; j < end; j++) {
            positions[expected[j]] = 0;
        }
    }

    private int takeAndLengthen(int firstWaiting, int ngrams, long own) {
        long free = own;
        for (int i = 0; i < ngrams; i++) {
            long mask = masks[i];
            long waits = waiting[firstWaiting + i];
            long open = mask & waits & free;
            long taken = open & -open;
            free ^= taken;
            waiting[firstWaiting + i] = waits & ((taken - 1) >> 63);
            masks[i] = mask & (masks[i + 1] >>> 1);
        }
        return Long.bitCount(own ^ free);
    }
}
