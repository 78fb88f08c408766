package dev.assay.metrics.edit;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ShiftSearchTest {
    /** Shared, so that every try meets dirty buffers. */
    private final ShiftSearch search = new ShiftSearch();

    @Property(tries = 200, seed = "1")
    void equalsTheSearchWithoutBoundsOrSavedRows(@ForAll Random random) {
        int kinds = 2 + random.nextInt(random.nextInt(4) == 0 ? 6 : 120);
        int[] reference = random.ints(random.nextInt(random.nextBoolean() ? 20 : 110), 0, kinds)
                .toArray();
        int[] prediction = Samples.edited(reference, kinds, random.nextInt(10), random);

        assertThat(search.search(reference, prediction, kinds).edits())
                .isEqualTo(new NaiveTer(reference).edits(prediction));
    }

    @ParameterizedTest
    @CsvSource({"30, 28, 12, 18", "60, 60, 3, 31", "130, 2, 5, 128", "90, 40, 60, 81"})
    void equalsSacreBleuWhereItsLimitsApply(int expected, int predicted, int kinds, int edits) {
        assertThat(search.search(Samples.tokens(1, expected, kinds), Samples.tokens(2, predicted, kinds), kinds)
                        .edits())
                .isEqualTo(edits);
    }

    @Test
    void findsTwoShiftsInTwentyThousandWords() {
        int[] reference = IntStream.range(0, 20_000).toArray();
        int[] once = new int[reference.length];
        int[] twice = new int[reference.length];
        new Shift(100, 4, 110).apply(reference, once);
        new Shift(19_000, 2, 18_990).apply(once, twice);

        ShiftSearch.Result result = search.search(reference, twice, reference.length);
        assertThat(result.shifts()).hasSize(2);
        assertThat(result.edits()).isEqualTo(2);
    }
}
