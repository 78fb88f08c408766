package dev.assay.metrics.bertscore;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class KernelsTest {
    @Property(seed = "5")
    void assignmentIsTheBestOfAllPairings(
            @ForAll @IntRange(max = 6) int rows, @ForAll @IntRange(max = 2) int spare, @ForAll long seed) {
        int columns = rows + spare;
        Random random = new Random(seed);
        // Half the trials draw from a few values, so that ties abound.
        double[] gains = random.nextBoolean()
                ? random.doubles((long) rows * columns, -1, 1).toArray()
                : random.ints((long) rows * columns, -1, 2).asDoubleStream().toArray();

        int[] rowOfColumn = Assignment.maximize(gains, rows, columns);

        assertThat(Arrays.stream(rowOfColumn).filter(row -> row >= 0).sorted().toArray())
                .isEqualTo(IntStream.range(0, rows).toArray());
        double total = IntStream.range(0, columns)
                .filter(column -> rowOfColumn[column] >= 0)
                .mapToDouble(column -> gains[rowOfColumn[column] * columns + column])
                .sum();
        assertThat(total).isCloseTo(naiveBest(gains, rows, columns, 0), within(1e-12));
    }

    @Property(seed = "6")
    void similaritiesAreDotProducts(
            @ForAll @IntRange(min = 1, max = 7) int rows,
            @ForAll @IntRange(min = 1, max = 7) int columns,
            @ForAll @IntRange(min = 1, max = 9) int width,
            @ForAll long seed) {
        Random random = new Random(seed);
        float[] prediction = vectors(random, rows * width);
        float[] reference = vectors(random, columns * width);

        Similarities cosines = Similarities.between(prediction, reference, width);

        for (int i = 0; i < rows; i++) {
            for (int j = 0; j < columns; j++) {
                double dot = 0;
                for (int k = 0; k < width; k++) {
                    dot += prediction[i * width + k] * reference[j * width + k];
                }
                assertThat(cosines.get(i, j)).isCloseTo(dot, within(1e-6));
            }
        }
    }

    private static double naiveBest(double[] gains, int rows, int columns, int taken) {
        if (rows == 0) {
            return 0;
        }
        return IntStream.range(0, columns)
                .filter(j -> (taken & (1 << j)) == 0)
                .mapToDouble(
                        j -> gains[(rows - 1) * columns + j] + naiveBest(gains, rows - 1, columns, taken | (1 << j)))
                .max()
                .orElseThrow();
    }

    private static float[] vectors(Random random, int length) {
        float[] values = new float[length];
        for (int i = 0; i < length; i++) {
            values[i] = random.nextFloat(-0.3f, 0.3f);
        }
        return values;
    }
}
