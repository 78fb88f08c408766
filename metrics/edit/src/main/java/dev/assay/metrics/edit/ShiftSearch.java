package dev.assay.metrics.edit;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * TER's greedy search, with the result of sacreBLEU's.
 *
 * <p>The banded distance is never below the true one, which is far cheaper to find. So the true distance gives each
 * candidate the most that it could gain, and only the leader is measured in the band, until one keeps its lead.
 */
final class ShiftSearch {
    /** Against a longer reference the true distance, being quadratic, is no longer the cheaper one. */
    private static final int LONGEST_WITH_BOUNDS = 2048;

    /** The shifts made, and the alignment of the prediction after them. */
    record Result(List<Shift> shifts, Alignment alignment) {
        int edits() {
            return shifts.size() + alignment.edits();
        }
    }

    private final BandedMatrix banded = new BandedMatrix();
    private final BitMatrix whole = new BitMatrix();
    private final ShiftCandidates candidates = new ShiftCandidates();

    Result search(int[] reference, int[] prediction, int vocabularySize) {
        List<Shift> shifts = new ArrayList<>();
        if (prediction.length == 0) {
            int[] partners = new int[reference.length];
            Arrays.fill(partners, Alignment.DELETED);
            return new Result(shifts, new Alignment(reference, prediction, partners));
        }
        whole.reserve(vocabularySize);
        banded.start(reference, prediction.length);
        int[] words = prediction.clone();
        int[] shifted = new int[words.length];
        for (int allowed = ShiftCandidates.MOST; ; ) {
            int distance = banded.distance(words);
            int[] partners = banded.partners();
            int count = candidates.find(words, reference, partners, allowed);
            allowed -= count;
            Shift shift = count == 0 || allowed <= 0 ? null : bestShift(reference, words, shifted, distance, count);
            if (shift == null) {
                return new Result(shifts, new Alignment(reference, words, partners));
            }
            shifts.add(shift);
            System.arraycopy(shifted, 0, words, 0, words.length);
        }
    }

    /** Returns the best shift and leaves its outcome in {@code shifted}, or returns null if none gains anything. */
    private @Nullable Shift bestShift(int[] reference, int[] words, int[] shifted, int distance, int count) {
        for (int i = 0; i < count; i++) {
            candidates.setGain(i, distance - leastDistance(reference, words, candidates.shift(i), shifted));
        }
        for (int leader = candidates.best(); candidates.gain(leader) > 0; leader = candidates.best()) {
            Shift shift = candidates.shift(leader);
            shift.apply(words, shifted);
            int gain = distance - banded.distance(shifted);
            if (gain == candidates.gain(leader)) {
                return shift;
            }
            candidates.setGain(leader, gain);
        }
        return null;
    }

    private int leastDistance(int[] reference, int[] words, Shift shift, int[] shifted) {
        if (reference.length > LONGEST_WITH_BOUNDS) {
            return 0;
        }
        shift.apply(words, shifted);
        return whole.distance(reference, shifted);
    }
}
