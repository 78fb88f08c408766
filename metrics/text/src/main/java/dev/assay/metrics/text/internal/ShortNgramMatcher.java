package dev.assay.metrics.text.internal;

/**
 * Counts clipped n-gram matches against short references, with one bit for each reference position.
 *
 * <p>The places where a predicted n-gram occurs are those of its first term, less those that its later terms do not
 * follow. Each predicted n-gram takes the first of them that is still free, which is what clipping counts. The time is
 * the product of the lengths over 64, so long references go to the hashing of {@link NgramMatcher}.
 */
final class ShortNgramMatcher {
    private static final int LONGEST_REFERENCE = 240;
    private static final int HIGHEST_ORDER = 16;

    /** By term: where it stands in the current stretch of the reference. All zero between calls. */
    private long[] positions = new long[1024];

    // By prediction position: where its term stands, and where the n-gram that starts with it does.
    private long[] terms = new long[1024];
    private long[] grams = new long[1024];

    /** By prediction position, two bits for each order: whether the n-gram found a place in this reference, or before. */
    private int[] placed = new int[1024];

    static boolean suits(TokenizedRow row, int first, int end, int orders) {
        // Single terms are quicker to count in an array.
        boolean suits = orders > 1 && orders <= HIGHEST_ORDER && row.prediction.ids.length <= 4 * LONGEST_REFERENCE;
        for (int r = first; r < end; r++) {
            suits &= row.references[r].ids.length <= LONGEST_REFERENCE;
        }
        return suits;
    }

    /** Adds to {@code matches} as {@link NgramMatcher#count} sets it. */
    void count(TokenizedRow row, int first, int end, int orders, int[] matches) {
        int[] prediction = row.prediction.ids;
        if (row.vocabularySize > positions.length || prediction.length > terms.length) {
            grow(Math.max(row.vocabularySize, prediction.length));
        }
        for (int r = first; r < end; r++) {
            int[] reference = row.references[r].ids;
            // Stretches overlap, so that every n-gram lies whole within one.
            int stride = 65 - orders;
            for (int start = 0; start < reference.length; start += stride) {
                locate(prediction, reference, start, Math.min(reference.length, start + 64));
                for (int order = 0; order < orders; order++) {
                    matches[order] += place(prediction.length - order, order, -1L >>> (64 - stride));
                }
            }
            endReference(prediction.length, r + 1 < end ? -1 << HIGHEST_ORDER : 0);
        }
    }

    private void locate(int[] prediction, int[] reference, int start, int end) {
        long[] positions = this.positions;
        long[] terms = this.terms;
        long[] grams = this.grams;
        for (int j = start; j < end; j++) {
            positions[reference[j]] |= 1L << (j - start);
        }
        for (int i = 0; i < prediction.length; i++) {
            long places = positions[prediction[i]];
            terms[i] = places;
            grams[i] = places;
        }
        for (int j = start; j < end; j++) {
            positions[reference[j]] = 0;
        }
    }

    /** Lengthens each n-gram by a term, and returns how many find a place for the first time in any reference. */
    private int place(int count, int order, long starts) {
        long[] terms = this.terms;
        long[] grams = this.grams;
        int[] placed = this.placed;
        long free = starts;
        int found = 0;
        for (int i = 0; i < count; i++) {
            long places = grams[i] & terms[i + order] >>> order;
            grams[i] = places;
            int before = placed[i] >>> order;
            places &= free & ((before & 1) - 1L);
            free ^= places & -places;
            int taken = (int) ((places | -places) >>> 63);
            placed[i] |= taken << order;
            found += taken & ~(before >>> HIGHEST_ORDER);
        }
        return found;
    }

    private void endReference(int length, int kept) {
        for (int i = 0; i < length; i++) {
            placed[i] = (placed[i] | placed[i] << HIGHEST_ORDER) & kept;
        }
    }

    private void grow(int size) {
        int capacity = size + size / 2;
        positions = new long[capacity];
        terms = new long[capacity];
        grams = new long[capacity];
        placed = new int[capacity];
    }
}
