package dev.assay.internal.sums;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class ExactSumsTest {
    @Test
    void equalsDecimalArithmeticInAnyOrderAndThroughStorage() {
        Random random = new Random(6);
        for (int trial = 0; trial < 400; trial++) {
            List<Double> values = new ArrayList<>();
            BigDecimal exact = BigDecimal.ZERO;
            for (int i = random.nextInt(40); i >= 0; i--) {
                double value =
                        switch (random.nextInt(4)) {
                            case 0 -> random.nextInt(1 << 26);
                            case 1 -> random.nextDouble();
                            case 2 -> -random.nextDouble() * 20;
                            default ->
                                Math.scalb(
                                        random.nextGaussian(),
                                        trial % 2 == 0 ? random.nextInt(2000) - 1070 : random.nextInt(60) - 40);
                        };
                values.add(value);
                exact = exact.add(new BigDecimal(value));
            }
            Collections.shuffle(values, random);
            int cut = random.nextInt(values.size());
            ExactSums merged = sum(values.subList(cut, values.size()));
            merged.add(ExactSums.decode(sum(values.subList(0, cut)).encode(), 1));

            assertThat(merged.toDoubles()).as("trial %d", trial).containsExactly(Double.parseDouble(exact.toString()));
        }
    }

    @Test
    void cancellationLosesNothing() {
        assertThat(sum(List.of(1e300, 0.1, -1e300)).toDoubles()).containsExactly(0.1);
    }

    @Test
    void anInfinitySurvivesStorage() {
        assertThat(ExactSums.decode(sum(List.of(2.0, Double.NEGATIVE_INFINITY)).encode(), 1)
                        .toDoubles())
                .containsExactly(Double.NEGATIVE_INFINITY);
    }

    private static ExactSums sum(List<Double> values) {
        ExactSums sums = new ExactSums(1);
        values.forEach(value -> sums.add(new double[] {value}, 0));
        return sums;
    }
}
