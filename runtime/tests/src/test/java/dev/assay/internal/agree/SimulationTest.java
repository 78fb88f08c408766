package dev.assay.internal.agree;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.Agreement;
import dev.assay.Engine;
import dev.assay.Evaluator;
import dev.assay.Input;
import dev.assay.Request;
import dev.assay.internal.results.Range;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.hipparchus.stat.correlation.KendallsCorrelation;
import org.hipparchus.stat.ranking.NaturalRanking;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Seeded draws from a known truth. */
class SimulationTest {
    private static final double PASS_RATE = 0.9;
    private static final int RUNS = 1000;
    private static final int ROWS = 1000;

    /** The rows of a cluster all pass or all fail. */
    @ParameterizedTest
    @CsvSource({"20, 1", "50, 1", "200, 1", "200, 4"})
    void theEstimateCoversTheTruthAndIsNarrowerThanTheLabelsAlone(int labels, int clusterSize) {
        Random random = new Random(labels);
        int covered = 0;
        int falseAlarms = 0;
        double width = 0;
        double widthAlone = 0;
        for (int run = 0; run < RUNS; run++) {
            List<RatedRow> rows = draw(labels, clusterSize, random);
            double[] scores = rows.stream().mapToDouble(row -> row.scores()[0]).toArray();
            Estimator estimator = new Estimator(rows);
            Measure estimate = estimator.estimate(scores);
            Range interval = estimate.ci95();
            Range alone = estimator.fromLabelsAlone().ci95();

            assertThat(List.of(0.0, interval.low(), estimate.value(), interval.high(), 1.0))
                    .isSorted();
            covered += interval.low() <= PASS_RATE && PASS_RATE <= interval.high() ? 1 : 0;
            falseAlarms += estimator.labelsLookChosen(scores) ? 1 : 0;
            width += interval.high() - interval.low();
            widthAlone += alone.high() - alone.low();
        }
        assertThat((double) covered / RUNS).isGreaterThanOrEqualTo(0.93);
        assertThat(width / widthAlone).isLessThan(0.85);
        assertThat((double) falseAlarms / RUNS).isLessThan(0.015);
    }

    /** Scores and labels are normal, so the rank correlations follow from Pearson's. Rows come in related pairs. */
    @Test
    void theIntervalsOfCorrelationsCoverTheTruth() {
        double pearson = 0.6;
        Map<String, Double> truth = Map.of(
                "pearson", pearson,
                "spearman", 6 / Math.PI * Math.asin(pearson / 2),
                "kendall", 2 / Math.PI * Math.asin(pearson));
        Map<String, Integer> covered = new TreeMap<>();
        Random random = new Random(3);
        int runs = 400;
        try (Engine engine = Engine.builder().build();
                Evaluator evaluator = engine.open(
                        Request.builder().metrics("value:field=x").human("y").build())) {
            for (int run = 0; run < runs; run++) {
                List<Map<String, Object>> rows = new ArrayList<>();
                for (int id = 0; id < 30; id++) {
                    double x = random.nextGaussian();
                    for (int copy = 0; copy < 2; copy++) {
                        rows.add(Map.of("id", id, "x", x, "y", pearson * x + 0.8 * random.nextGaussian()));
                    }
                }
                Map<String, Agreement.Figure> figures =
                        evaluator.agree(Input.rows(rows)).figures("x");
                truth.forEach((name, value) -> covered.merge(
                        name,
                        figures.get(name).low() <= value
                                        && value <= figures.get(name).high()
                                ? 1
                                : 0,
                        Integer::sum));
            }
        }
        assertThat(covered)
                .allSatisfy((name, count) -> assertThat((double) count / runs).isBetween(0.92, 0.99));
    }

    @Test
    void countingGivesAResampleTheRanksThatSortingDoes() {
        Random random = new Random(1);
        for (int run = 0; run < 200; run++) {
            int size = 1 + random.nextInt(30);
            Column column = new Column(
                    random.ints(size, 0, 1 + run % 20).asDoubleStream().toArray());
            int[] resample = random.ints(1 + random.nextInt(40), 0, size).toArray();

            assertThat(column.ranksAmong(resample)).isEqualTo(new NaturalRanking().rank(column.valuesOf(resample)));
        }
    }

    @Test
    void kendallsTauOnPartOfTheRowsIsTheLibrarysToTheLastBit() {
        Random random = new Random(2);
        for (int run = 0; run < 300; run++) {
            int size = 2 + random.nextInt(60);
            Column one = new Column(
                    random.ints(size, 0, 1 + run % 40).asDoubleStream().toArray());
            Column other = new Column(
                    random.ints(size, 0, 1 + run % 7).asDoubleStream().toArray());
            int[] part = IntStream.range(0, size)
                    .filter(row -> row < 2 || random.nextBoolean())
                    .toArray();

            double expected = new KendallsCorrelation().correlation(one.valuesOf(part), other.valuesOf(part));
            assertThat(Double.toString(new Kendall(one, other).tau(part))).isEqualTo(Double.toString(expected));
        }
    }

    @ParameterizedTest
    @CsvSource({"5, true", "0.1, false"})
    void theBestMetricIsClearOnlyIfItsRivalIsMuchNoisier(double rivalsNoise, boolean clear) {
        Random random = new Random(4);
        List<Map<String, Object>> rows = new ArrayList<>();
        for (int i = 0; i < 60; i++) {
            double y = random.nextGaussian();
            rows.add(
                    Map.of("y", y, "a", y + 0.1 * random.nextGaussian(), "b", y + rivalsNoise * random.nextGaussian()));
        }
        try (Engine engine = Engine.builder().build();
                Evaluator evaluator = engine.open(Request.builder()
                        .metrics("value:field=a", "value:field=b")
                        .human("y")
                        .build())) {
            Agreement agreement = evaluator.agree(Input.rows(rows));

            assertThat(((Map<?, ?>) agreement.toMap().get("best")).get("clear")).isEqualTo(clear);
        }
    }

    /** A judge passes 97% of the rows that pass, and 25% of the others. */
    private static List<RatedRow> draw(int labels, int clusterSize, Random random) {
        List<RatedRow> rows = new ArrayList<>();
        boolean passes = false;
        for (int i = 0; i < ROWS; i++) {
            passes = i % clusterSize == 0 ? random.nextDouble() < PASS_RATE : passes;
            double[] score = {random.nextDouble() < (passes ? 0.97 : 0.25) ? 1 : 0};
            double label = i >= labels ? Double.NaN : passes ? 1 : 0;
            rows.add(new RatedRow(i + 1, null, i / clusterSize, "", label, score, Map.of()));
        }
        return rows;
    }
}
