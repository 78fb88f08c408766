package dev.assay.metrics.rouge;

import dev.assay.metrics.text.internal.Ints;
import dev.assay.metrics.text.internal.Pulse;
import java.util.Arrays;

/** Counts clipped matches of ordered pairs, one first word at a time, so that memory stays linear. */
final class SkipBigrams {
    /** By term: how often it follows the current first word. All zero between calls. */
    private int[] followers = new int[256];

    private final Occurrences inPrediction = new Occurrences();
    private final Occurrences inReference = new Occurrences();
    private final Pulse pulse = new Pulse();

    /** Returns how many pairs a text has whose words are at most {@code reach} positions apart. */
    static long pairs(int length, int reach) {
        long widest = Math.min(reach, Math.max(0, length - 1));
        return widest * length - widest * (widest + 1) / 2;
    }

    long matches(int[] prediction, int[] reference, int vocabularySize, int reach) {
        followers = Ints.atLeast(followers, vocabularySize);
        pulse.add(prediction.length + (long) vocabularySize);
        inPrediction.index(prediction, vocabularySize);
        inReference.index(reference, vocabularySize);
        long matches = 0;
        for (int term = 0; term < vocabularySize; term++) {
            if (inPrediction.first[term] >= 0 && inReference.first[term] >= 0) {
                matches += matchesAfter(term, prediction, reference, reach);
            }
        }
        return matches;
    }

    private long matchesAfter(int term, int[] prediction, int[] reference, int reach) {
        for (int i = inPrediction.first[term]; i >= 0; i = inPrediction.next[i]) {
            pulse.add(Math.min(reach, prediction.length - i));
            for (int j = i + Math.min(reach, prediction.length - 1 - i); j > i; j--) {
                followers[prediction[j]]++;
            }
        }
        long matches = 0;
        for (int i = inReference.first[term]; i >= 0; i = inReference.next[i]) {
            pulse.add(Math.min(reach, reference.length - i));
            for (int j = i + Math.min(reach, reference.length - 1 - i); j > i; j--) {
                int hit = Math.min(1, followers[reference[j]]);
                followers[reference[j]] -= hit;
                matches += hit;
            }
        }
        for (int i = inPrediction.first[term]; i >= 0; i = inPrediction.next[i]) {
            pulse.add(Math.min(reach, prediction.length - i));
            for (int j = i + Math.min(reach, prediction.length - 1 - i); j > i; j--) {
                followers[prediction[j]] = 0;
            }
        }
        return matches;
    }

    /** Each term's positions in a text, as a linked list that ends in -1. */
    private static final class Occurrences {
        int[] first = new int[256];
        int[] next = new int[256];

        void index(int[] text, int vocabularySize) {
            first = Ints.atLeast(first, vocabularySize);
            next = Ints.atLeast(next, text.length);
            Arrays.fill(first, 0, vocabularySize, -1);
            for (int i = text.length - 1; i >= 0; i--) {
                next[i] = first[text[i]];
                first[text[i]] = i;
            }
        }
    }
}
