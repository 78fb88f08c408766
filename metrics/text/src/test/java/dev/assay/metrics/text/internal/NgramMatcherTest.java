package dev.assay.metrics.text.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class NgramMatcherTest {
    /** The lengths fall on both sides of one machine word, and of the change from bits to hashing. */
    @Test
    void equalsCountingWithMaps() {
        Random random = new Random(3);
        NgramMatcher matcher = new NgramMatcher();
        for (int trial = 0; trial < 2500; trial++) {
            int kinds = 1 + random.nextInt(6);
            int longest = List.of(6, 70, 140, 320).get(random.nextInt(4));
            TokenizedText[] references = new TokenizedText[1 + random.nextInt(3)];
            Arrays.setAll(references, r -> text(random, longest, kinds));
            TokenizedRow row = new TokenizedRow(text(random, longest, kinds), references, kinds);
            int first = random.nextInt(references.length);
            int[] matches = new int[1 + random.nextInt(trial % 20 == 0 ? 20 : 6)];

            matcher.count(row, first, references.length, matches.length, matches);

            for (int n = 1; n <= matches.length; n++) {
                assertThat(matches[n - 1]).as("trial %d, order %d", trial, n).isEqualTo(naive(row, first, n));
            }
        }
    }

    private static int naive(TokenizedRow row, int first, int n) {
        Map<List<Integer>, Integer> allowed = new HashMap<>();
        for (int r = first; r < row.references.length; r++) {
            grams(row.references[r], n).forEach((gram, count) -> allowed.merge(gram, count, Math::max));
        }
        return grams(row.prediction, n).entrySet().stream()
                .mapToInt(gram -> Math.min(gram.getValue(), allowed.getOrDefault(gram.getKey(), 0)))
                .sum();
    }

    private static Map<List<Integer>, Integer> grams(TokenizedText text, int n) {
        List<Integer> ids = Arrays.stream(text.ids).boxed().toList();
        Map<List<Integer>, Integer> counts = new HashMap<>();
        for (int i = 0; i + n <= ids.size(); i++) {
            counts.merge(ids.subList(i, i + n), 1, Integer::sum);
        }
        return counts;
    }

    private static TokenizedText text(Random random, int longest, int kinds) {
        int[] ids = random.ints(random.nextInt(longest), 0, kinds).toArray();
        return new TokenizedText(ids, new int[] {ids.length}, false);
    }
}
