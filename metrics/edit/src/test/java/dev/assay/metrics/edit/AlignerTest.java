package dev.assay.metrics.edit;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AlignerTest {
    /** Shared, so that every try meets dirty buffers. */
    private final Aligner aligner = new Aligner();

    private final BitMatrix matrix = new BitMatrix();

    @Property(tries = 500, seed = "1")
    void equalsThePlainMatrix(@ForAll Random random) {
        check(random, random.nextInt(200), random.nextInt(20));
    }

    @Property(tries = 12, seed = "2")
    void equalsThePlainMatrixWhenItHalvesAndBands(@ForAll Random random) {
        check(random, 2200 + random.nextInt(1500), 10 + random.nextInt(60));
    }

    @ParameterizedTest
    @CsvSource({
        "9, 7, 3, 4, 2, 0",
        "150, 190, 4, 37, 8, 48",
        "2500, 2400, 3, 519, 324, 224",
        "20000, 19000, 50, 16174, 1534, 534"
    })
    void dividesEditsAsJiwerDoes(
            int expected, int predicted, int kinds, int substitutions, int deletions, int insertions) {
        Alignment alignment =
                aligner.align(Samples.tokens(1, expected, kinds), Samples.tokens(2, predicted, kinds), kinds);
        assertThat(List.of(alignment.substitutions, alignment.deletions, alignment.insertions))
                .containsExactly(substitutions, deletions, insertions);
    }

    private void check(Random random, int length, int changes) {
        int kinds = 2 + random.nextInt(random.nextBoolean() ? 3 : 400);
        int[] reference = random.ints(length, 0, kinds).toArray();
        int[] prediction = Samples.edited(reference, kinds, changes, random);
        int distance = naiveDistance(reference, prediction);

        Alignment alignment = aligner.align(reference, prediction, kinds);
        assertThat(alignment.edits()).isEqualTo(distance);
        assertThat(IntStream.of(alignment.partners)
                        .filter(partner -> partner != Alignment.DELETED)
                        .toArray())
                .isSorted()
                .doesNotHaveDuplicates();
        matrix.reserve(kinds);
        assertThat(matrix.distance(reference, prediction)).isEqualTo(distance);
    }

    private static int naiveDistance(int[] reference, int[] prediction) {
        int[] above = IntStream.rangeClosed(0, reference.length).toArray();
        for (int token : prediction) {
            int[] row = new int[above.length];
            row[0] = above[0] + 1;
            for (int j = 1; j < row.length; j++) {
                row[j] = Math.min(
                        Math.min(above[j], row[j - 1]) + 1, above[j - 1] + (token == reference[j - 1] ? 0 : 1));
            }
            above = row;
        }
        return above[reference.length];
    }
}
