package dev.assay.internal.stats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.assay.api.Batch;
import dev.assay.api.Descriptor;
import dev.assay.api.Layout;
import dev.assay.api.Metric;
import dev.assay.api.Progress;
import dev.assay.api.Scorer;
import dev.assay.api.Scores;
import dev.assay.api.Setup;
import dev.assay.api.Stats;
import dev.assay.api.Totals;
import dev.assay.internal.results.Range;
import dev.assay.internal.spec.Host;
import dev.assay.internal.spec.MetricSet;
import dev.assay.internal.spec.Registry;
import dev.assay.internal.sums.RowLayout;
import dev.assay.internal.sums.Sample;
import dev.assay.internal.sums.Subtotal;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The statistics keep their promises on made-up rows whose truth is known. The bounds are three standard errors. */
class SimulationTest {
    /** A ratio of sums, like BLEU's precisions. */
    private static final class Ratio implements Metric, Scorer {
        @Override
        public Descriptor describe() {
            return Descriptor.builder(API_LEVEL, "ratio", "hits over length").build();
        }

        @Override
        public Scorer open(Setup setup) {
            return this;
        }

        @Override
        public Layout layout() {
            return Layout.statistics("hits", "length");
        }

        @Override
        public void measure(Batch rows, Stats out) {
            throw new AssertionError("the simulations make their own statistics");
        }

        @Override
        public void score(Totals totals, Scores out) {
            out.score(totals.get(0) / totals.get(1));
        }
    }

    /** Each row's chance of a hit is uniform from 0.2 to 0.6. */
    private static final double TRUTH = 0.4;

    static final Host HOST = new Host(2, Progress.NONE, model -> {}, false, () -> {});

    private final Random random = new Random(7);

    @ParameterizedTest
    @CsvSource({"200, 2000", "12000, 300"})
    void intervalsCoverTheTruthNineteenTimesInTwenty(int rows, int trials) {
        int covered = 0;
        for (int trial = 0; trial < trials; trial++) {
            Range interval = new Bootstrap(vector(1), simulate(rows, 0).sample().units(), HOST).interval(0, 0);
            covered += interval.low() <= TRUTH && TRUTH <= interval.high() ? 1 : 0;
        }
        assertRate("coverage, " + rows + " rows", covered, trials, 0.95);
    }

    @Test
    void equalSystemsAreCalledDifferentOnceInTwenty() {
        int different = 0;
        for (int trial = 0; trial < 1000; trial++) {
            different += pValue(simulate(100, 0, 0)) < 0.05 ? 1 : 0;
        }
        assertRate("false alarms", different, 1000, 0.05);
    }

    @Test
    void aRealDifferenceIsFoundAndItsIntervalHoldsIt() {
        Subtotal rows = simulate(1000, 0, 0.05);
        Range interval = new Bootstrap(vector(2), rows.sample().units(), HOST).differenceInterval(1, 0, 0);

        assertThat(pValue(rows)).isEqualTo(1 / 10_001.0);
        assertThat(0.05).isBetween(interval.low(), interval.high());
        assertThat(interval.high() - interval.low()).isLessThan(0.03);
    }

    @Test
    void holmMultipliesByTheTestsLeftAndNeverDescends() {
        assertThat(Randomisation.holm(new double[] {0.04, 0.01, 0.03, 0.6}))
                .containsExactly(new double[] {0.09, 0.04, 0.09, 0.6}, within(1e-12));
    }

    private static void assertRate(String name, int count, int trials, double promised) {
        System.out.println(name + ": " + count + " of " + trials);
        assertThat((double) count / trials).as(name).isCloseTo(promised, within(3 * Math.sqrt(0.05 * 0.95 / trials)));
    }

    private static double pValue(Subtotal rows) {
        return new Randomisation(vector(2), rows.sums(), rows.sample().units(), List.of(new Pair(1, 0)), HOST)
                .pValues(0)[0];
    }

    static RowLayout vector(int systems) {
        return new RowLayout(
                MetricSet.open(Registry.load(List.of(), List.of(new Ratio())), List.of("ratio"), HOST)
                        .metrics(),
                systems);
    }

    /** The systems share each row's length and difficulty, and each has its own advantage. */
    private Subtotal simulate(int rows, double... advantages) {
        int width = 3 * advantages.length;
        Subtotal subtotal = new Subtotal(width, Sample.forCorpus(width));
        double[] row = new double[width];
        for (int number = 1; number <= rows; number++) {
            int length = 1 + random.nextInt(20);
            double chance = 0.2 + 0.4 * random.nextDouble();
            for (int system = 0; system < advantages.length; system++) {
                row[3 * system] = 0;
                for (int token = 0; token < length; token++) {
                    row[3 * system] += random.nextDouble() < chance + advantages[system] ? 1 : 0;
                }
                row[3 * system + 1] = length;
                row[3 * system + 2] = 1;
            }
            subtotal.add(number, Sample.ALONE, row.clone(), 0, List.of());
        }
        return subtotal;
    }
}
