package dev.assay.metrics.text.internal;

import java.util.Arrays;

/**
 * Counts a candidate's clipped n-gram matches with all references at once. Each n-gram lists the references that have
 * it, so the work is one step for each match, and none for an n-gram that a pair does not share.
 */
public final class NgramIndex {
    private static final int ABSENT = -1;

    private final int references;

    /** By candidate: each of its n-grams that some reference has, followed by how often the candidate has it. */
    private final int[][] wanted;

    /** By n-gram: where its list starts in {@link #holders}. */
    private final int[] starts;

    /** Each reference that has the n-gram, followed by how often it does. */
    private final int[] holders;

    private NgramIndex(int[][] candidateGrams, int[][] referenceGrams, int kinds, Pulse pulse) {
        references = referenceGrams.length;
        int[] seen = new int[kinds];
        int[][] held = counted(referenceGrams, seen, pulse);
        wanted = counted(candidateGrams, seen, pulse);
        starts = new int[kinds + 1];
        for (int[] counts : held) {
            for (int i = 0; i < counts.length; i += 2) {
                starts[counts[i]] += 2;
            }
        }
        for (int gram = 0; gram < kinds; gram++) {
            starts[gram + 1] += starts[gram];
        }
        // Each list is filled from its end, which leaves its start behind.
        holders = new int[starts[kinds]];
        for (int reference = references - 1; reference >= 0; reference--) {
            int[] counts = held[reference];
            for (int i = 0; i < counts.length; i += 2) {
                holders[--starts[counts[i]]] = counts[i + 1];
                holders[--starts[counts[i]]] = reference;
            }
        }
    }

    /** Returns an index for each order from 1 up. */
    public static NgramIndex[] upTo(int orders, TokenizedPairs pairs) {
        Pulse pulse = new Pulse();
        NgramIndex[] indexes = new NgramIndex[orders];
        int[][] candidates = ids(pairs.candidates);
        int[][] references = ids(pairs.references);
        int kinds = pairs.vocabularySize;
        for (int order = 0; order < orders; order++) {
            if (order > 0) {
                Longer longer = new Longer(pulse);
                references = longer.of(references, true);
                candidates = longer.of(candidates, false);
                kinds = longer.kinds;
            }
            indexes[order] = new NgramIndex(candidates, references, kinds, pulse);
        }
        return indexes;
    }

    /** Returns the matches with each reference. */
    public int[] matches(int candidate) {
        int[] matches = new int[references];
        int[] counts = wanted[candidate];
        for (int i = 0; i < counts.length; i += 2) {
            add(starts[counts[i]], starts[counts[i] + 1], counts[i + 1], matches);
        }
        return matches;
    }

    private void add(int start, int end, int most, int[] matches) {
        for (int at = start; at < end; at += 2) {
            matches[holders[at]] += Math.min(most, holders[at + 1]);
        }
    }

    private static int[][] ids(TokenizedText[] texts) {
        int[][] ids = new int[texts.length][];
        Arrays.setAll(ids, i -> texts[i].ids);
        return ids;
    }

    private static int[][] counted(int[][] texts, int[] seen, Pulse pulse) {
        int[][] counted = new int[texts.length][];
        for (int i = 0; i < texts.length; i++) {
            pulse.add(texts[i].length);
            counted[i] = counted(texts[i], seen);
        }
        return counted;
    }

    /** Returns each distinct n-gram followed by its count. {@code seen} is all zero before and after. */
    private static int[] counted(int[] grams, int[] seen) {
        int[] counts = new int[2 * grams.length];
        int size = 0;
        for (int gram : grams) {
            if (gram != ABSENT && seen[gram]++ == 0) {
                counts[size] = gram;
                size += 2;
            }
        }
        for (int i = 0; i < size; i += 2) {
            counts[i + 1] = seen[counts[i]];
            seen[counts[i]] = 0;
        }
        return Arrays.copyOf(counts, size);
    }

    /** Numbers the n-grams of the next order. Each stands for the two shorter ones that it overlaps. */
    private static final class Longer {
        private final Pulse pulse;
        private long[] keys = new long[1024];
        private int[] ids = new int[1024];
        private int kinds;

        Longer(Pulse pulse) {
            this.pulse = pulse;
        }

        /** Only the references add n-grams: one that they lack can match nothing. */
        int[][] of(int[][] texts, boolean adds) {
            int[][] longer = new int[texts.length][];
            for (int i = 0; i < texts.length; i++) {
                pulse.add(texts[i].length);
                longer[i] = of(texts[i], adds);
            }
            return longer;
        }

        private int[] of(int[] grams, boolean adds) {
            int[] longer = new int[Math.max(0, grams.length - 1)];
            for (int i = 0; i < longer.length; i++) {
                boolean absent = grams[i] == ABSENT || grams[i + 1] == ABSENT;
                longer[i] = absent ? ABSENT : idOf(((long) grams[i] << 32 | grams[i + 1]) + 1, adds);
            }
            return longer;
        }

        private int idOf(long key, boolean adds) {
            int slot = slotOf(key);
            if (keys[slot] == key || !adds) {
                return keys[slot] == key ? ids[slot] : ABSENT;
            }
            keys[slot] = key;
            ids[slot] = kinds++;
            if (2 * kinds > keys.length) {
                grow();
            }
            return kinds - 1;
        }

        private int slotOf(long key) {
            int slot = (int) ((key * 0x9E3779B97F4A7C15L) >>> 33) & (keys.length - 1);
            while (keys[slot] != key && keys[slot] != 0) {
                slot = (slot + 1) & (keys.length - 1);
            }
            return slot;
        }

        private void grow() {
            long[] oldKeys = keys;
            int[] oldIds = ids;
            keys = new long[4 * oldKeys.length];
            ids = new int[keys.length];
            for (int i = 0; i < oldKeys.length; i++) {
                if (oldKeys[i] != 0) {
                    int slot = slotOf(oldKeys[i]);
                    keys[slot] = oldKeys[i];
                    ids[slot] = oldIds[i];
                }
            }
        }
    }
}
