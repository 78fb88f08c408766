package dev.assay.metrics.rouge;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.metrics.text.internal.TokenizedText;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Holds each kernel to its bare definition. One instance serves all trials, so that dirty buffers show. */
class KernelsTest {
    private final Random random = new Random(4);

    @Test
    void bitParallelLcsEqualsTheTable() {
        Lcs lcs = new Lcs();
        for (int trial = 0; trial < 1500; trial++) {
            int kinds = 1 + random.nextInt(12);
            int[] prediction = ids(kinds, 200);
            int[] reference = ids(kinds, 200);
            assertThat(lcs.length(prediction, reference, kinds))
                    .as("trial %d", trial)
                    .isEqualTo(table(prediction, reference)[reference.length][prediction.length]);
        }
    }

    @Test
    void theAlignmentIsTheOneThatRougeScoreWalks() {
        Lcs lcs = new Lcs();
        for (int trial = 0; trial < 1000; trial++) {
            int kinds = 1 + random.nextInt(12);
            TokenizedText prediction = inLines(ids(kinds, 260));
            TokenizedText reference = inLines(ids(kinds, 260));
            int[] partners = lcs.align(prediction, reference, kinds);

            BitSet marked = new BitSet();
            for (int i = 0; i < reference.ids.length; i++) {
                marked.set(i, partners[i] >= 0);
            }
            assertThat(marked).as("trial %d", trial).isEqualTo(union(prediction, reference));
        }
    }

    @Test
    void theWeightedLcsEqualsLinsTable() {
        WeightedLcs kernel = new WeightedLcs();
        for (int trial = 0; trial < 1000; trial++) {
            int[] prediction = ids(4, 30);
            int[] reference = ids(4, 30);
            double weight = trial % 3 == 0 ? 2 : 1.2;
            assertThat(kernel.value(prediction, 0, prediction.length, reference, 0, reference.length, weight))
                    .as("trial %d", trial)
                    .isEqualTo(weighted(prediction, reference, weight));
        }
    }

    @Test
    void skipBigramsEqualListingEveryPair() {
        SkipBigrams kernel = new SkipBigrams();
        for (int trial = 0; trial < 1000; trial++) {
            int[] prediction = ids(5, 25);
            int[] reference = ids(5, 25);
            int reach = trial % 4 == 0 ? Integer.MAX_VALUE : 1 + random.nextInt(6);
            List<List<Integer>> wanted = pairs(reference, reach);
            assertThat(SkipBigrams.pairs(reference.length, reach)).isEqualTo(wanted.size());

            long matches = 0;
            for (List<Integer> pair : pairs(prediction, reach)) {
                matches += wanted.remove(pair) ? 1 : 0;
            }
            assertThat(kernel.matches(prediction, reference, 5, reach))
                    .as("trial %d", trial)
                    .isEqualTo(matches);
        }
    }

    private int[] ids(int kinds, int longest) {
        return random.ints(random.nextInt(random.nextBoolean() ? 12 : longest), 0, kinds)
                .toArray();
    }

    private TokenizedText inLines(int[] ids) {
        int spacing = random.nextBoolean() ? 8 : 120;
        return new TokenizedText(
                ids,
                IntStream.rangeClosed(1, ids.length)
                        .filter(end -> end == ids.length || random.nextInt(spacing) == 0)
                        .toArray(),
                false);
    }

    private static int[][] table(int[] prediction, int[] reference) {
        int[][] table = new int[reference.length + 1][prediction.length + 1];
        for (int i = 1; i <= reference.length; i++) {
            for (int j = 1; j <= prediction.length; j++) {
                table[i][j] = reference[i - 1] == prediction[j - 1]
                        ? table[i - 1][j - 1] + 1
                        : Math.max(table[i - 1][j], table[i][j - 1]);
            }
        }
        return table;
    }

    private static BitSet union(TokenizedText prediction, TokenizedText reference) {
        BitSet marked = new BitSet();
        int start = 0;
        for (int end : reference.lineEnds) {
            int[] wanted = Arrays.copyOfRange(reference.ids, start, end);
            int from = 0;
            for (int to : prediction.lineEnds) {
                int[] line = Arrays.copyOfRange(prediction.ids, from, to);
                int[][] table = table(line, wanted);
                for (int i = wanted.length, j = line.length; i > 0 && j > 0; ) {
                    if (wanted[i - 1] == line[j - 1]) {
                        i--;
                        j--;
                        marked.set(start + i);
                    } else if (table[i][j - 1] > table[i - 1][j]) {
                        j--;
                    } else {
                        i--;
                    }
                }
                from = to;
            }
            start = end;
        }
        return marked;
    }

    private static double weighted(int[] prediction, int[] reference, double weight) {
        double[][] values = new double[reference.length + 1][prediction.length + 1];
        int[][] runs = new int[reference.length + 1][prediction.length + 1];
        for (int i = 1; i <= reference.length; i++) {
            for (int j = 1; j <= prediction.length; j++) {
                if (reference[i - 1] == prediction[j - 1]) {
                    int run = runs[i - 1][j - 1];
                    values[i][j] = values[i - 1][j - 1] + Math.pow(run + 1, weight) - Math.pow(run, weight);
                    runs[i][j] = run + 1;
                } else {
                    values[i][j] = Math.max(values[i - 1][j], values[i][j - 1]);
                }
            }
        }
        return values[reference.length][prediction.length];
    }

    private static List<List<Integer>> pairs(int[] text, int reach) {
        List<List<Integer>> pairs = new ArrayList<>();
        for (int i = 0; i < text.length; i++) {
            for (int j = i + 1; j < text.length && j - i <= reach; j++) {
                pairs.add(List.of(text[i], text[j]));
            }
        }
        return pairs;
    }
}
