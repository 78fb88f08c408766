package dev.assay.internal.stats;

import static dev.assay.internal.stats.SimulationTest.HOST;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.internal.sums.RowLayout;
import dev.assay.internal.sums.SplitMix;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Holds the tuned resampling against its bare definition. 150 systems take several strips and rounds. */
class ResamplingTest {
    @ParameterizedTest
    @CsvSource({"2, 1", "2, 37", "3, 64", "150, 43"})
    void theRandomisationTestSwapsUnitByUnit(int systems, int count) {
        RowLayout layout = SimulationTest.vector(systems);
        List<double[]> units = units(systems, count);
        List<Pair> fromFirst = List.of(new Pair(1, 0), new Pair(systems - 1, 0));
        List<Pair> any = List.of(new Pair(0, 1), new Pair(systems / 2 - 1, systems - 1), new Pair(systems - 2, 1));
        for (List<Pair> pairs : List.of(fromFirst, any)) {
            assertThat(new Randomisation(layout, sum(units), units, pairs, HOST).pValues(0))
                    .containsExactly(pairs.stream()
                            .mapToDouble(pair -> naivePValue(units, pair))
                            .toArray());
        }
    }

    @ParameterizedTest
    @CsvSource({"1, 1", "2, 6", "3, 64", "150, 231"})
    void theBootstrapDrawsUnitByUnit(int systems, int count) {
        List<double[]> units = units(systems, count);
        double[] scores = new double[Bootstrap.RESAMPLES];
        for (int resample = 0; resample < scores.length; resample++) {
            SplitMix random = new SplitMix(resample);
            double[] sums = sum(Stream.generate(() -> units.get(random.nextInt(count)))
                    .limit(count)
                    .toList());
            scores[resample] = sums[3 * systems - 3] / sums[3 * systems - 2];
        }
        assertThat(new Bootstrap(SimulationTest.vector(systems), units, HOST).interval(systems - 1, 0))
                .isEqualTo(Bootstrap.middle95(scores));
    }

    private static double naivePValue(List<double[]> units, Pair pair) {
        int[] swaps = new int[Randomisation.TRIALS * units.size()];
        SplitMix random = new SplitMix(-1);
        for (int first = 0; first < units.size(); first += 8) {
            int size = Math.min(8, units.size() - first);
            for (int trial = 0; trial < Randomisation.TRIALS; trial++) {
                int subset = random.nextInt(1 << size);
                for (int i = 0; i < size; i++) {
                    swaps[trial * units.size() + first + i] = subset >> i & 1;
                }
            }
        }
        double observed = difference(units, pair, new int[units.size()], 0);
        int asLarge = 0;
        for (int trial = 0; trial < Randomisation.TRIALS; trial++) {
            asLarge += difference(units, pair, swaps, trial * units.size()) >= observed - 1e-12 ? 1 : 0;
        }
        return (asLarge + 1.0) / (Randomisation.TRIALS + 1);
    }

    private static double difference(List<double[]> units, Pair pair, int[] swaps, int from) {
        double[][] sums = new double[2][2];
        for (int unit = 0; unit < units.size(); unit++) {
            for (int i = 0; i < 2; i++) {
                sums[swaps[from + unit]][i] += units.get(unit)[3 * pair.system() + i];
                sums[1 - swaps[from + unit]][i] += units.get(unit)[3 * pair.baseline() + i];
            }
        }
        return Math.abs(sums[0][0] / sums[0][1] - sums[1][0] / sums[1][1]);
    }

    private static double[] sum(List<double[]> units) {
        double[] sums = new double[units.get(0).length];
        for (double[] unit : units) {
            for (int i = 0; i < sums.length; i++) {
                sums[i] += unit[i];
            }
        }
        return sums;
    }

    /** Each system has hits, a length, and a 1 for the row. Fractions make the order of the additions count. */
    private static List<double[]> units(int systems, int count) {
        Random random = new Random(count);
        List<double[]> units = new ArrayList<>();
        while (units.size() < count) {
            double[] unit = new double[3 * systems];
            for (int i = 0; i < unit.length; i++) {
                unit[i] = i % 3 == 2 ? 1 : i % 3 + random.nextDouble();
            }
            units.add(unit);
        }
        return units;
    }
}
