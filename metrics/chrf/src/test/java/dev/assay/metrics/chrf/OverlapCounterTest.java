package dev.assay.metrics.chrf;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.metrics.text.internal.TokenizedRow;
import dev.assay.metrics.text.internal.TokenizedText;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class OverlapCounterTest {
    /** Shared, so that every try meets dirty buffers. */
    private final OverlapCounter counter = new OverlapCounter();

    @Property(tries = 400, seed = "1")
    void equalsCountingInMaps(@ForAll Random random) {
        int kinds = 1 + random.nextInt(random.nextBoolean() ? 4 : 400);
        int[] reference = random.ints(random.nextInt(random.nextBoolean() ? 140 : 600), 0, kinds)
                .toArray();
        int[] prediction = new int[random.nextInt(reference.length + 10)];
        for (int i = 0, from = 0; i < prediction.length; i++, from++) {
            from = random.nextInt(20) == 0 ? random.nextInt(reference.length + 1) : from;
            prediction[i] = from < reference.length ? reference[from] : random.nextInt(kinds);
        }
        int orders = 1 + random.nextInt(random.nextBoolean() ? 6 : OverlapCounter.HIGHEST_ORDER);
        TokenizedRow row = new TokenizedRow(text(prediction), new TokenizedText[] {text(reference)}, kinds);

        assertThat(Arrays.copyOf(counter.count(row, 0, orders), orders))
                .containsExactly(IntStream.rangeClosed(1, orders)
                        .map(n -> naiveMatches(prediction, reference, n))
                        .toArray());
    }

    private static TokenizedText text(int[] ids) {
        return new TokenizedText(ids, new int[0], false);
    }

    private static int naiveMatches(int[] prediction, int[] reference, int n) {
        Map<List<Integer>, Integer> allowed = ngrams(reference, n);
        return ngrams(prediction, n).entrySet().stream()
                .mapToInt(gram -> Math.min(gram.getValue(), allowed.getOrDefault(gram.getKey(), 0)))
                .sum();
    }

    private static Map<List<Integer>, Integer> ngrams(int[] ids, int n) {
        List<Integer> all = IntStream.of(ids).boxed().toList();
        Map<List<Integer>, Integer> counts = new HashMap<>();
        for (int i = 0; i + n <= ids.length; i++) {
            counts.merge(all.subList(i, i + n), 1, Integer::sum);
        }
        return counts;
    }
}
