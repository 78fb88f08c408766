package dev.assay;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Seeded simulations of rows whose truth is known. docs/contributing.md gives what this prints. */
class CoverageTest {
    private static final int TRIALS = 1000;

    private final Engine engine = Engine.builder().build();
    private final Random random = new Random(14);

    @AfterEach
    void close() {
        engine.close();
    }

    @Test
    void accuracyIsCoveredRightUpToTheEndsOfItsScale() {
        Evaluator evaluator =
                engine.open(Request.builder().metrics("exact_match").ci(true).build());
        double top = engine.catalogue("exact_match").metrics().get(0).max();
        DoubleSummaryStatistics coverage = new DoubleSummaryStatistics();
        for (int rows : new int[] {30, 40, 50, 100, 200}) {
            Map<Long, Report.Interval> byHits = new HashMap<>();
            for (int percent = 2; percent <= 98; percent++) {
                double truth = percent / 100.0;
                coverage.accept(share(2 * TRIALS, () -> {
                    long hits =
                            random.doubles(rows).filter(draw -> draw < truth).count();
                    return covers(
                            byHits.computeIfAbsent(
                                    hits,
                                    unused -> interval(evaluator.score(Input.rows(IntStream.range(0, rows)
                                            .mapToObj(i -> answer(i, i < hits))
                                            .toList())))),
                            truth * top);
                }));
            }
            assertThat(byHits.values()).allMatch(interval -> interval.high() > interval.low());
        }

        assertThat(shown("accuracy, on average", coverage.getAverage())).isBetween(0.94, 0.97);
        assertThat(shown("accuracy, at worst", coverage.getMin())).isGreaterThanOrEqualTo(0.90);
    }

    /** Each prompt has its own chance, whose mean is 1 / (1 + power), and from two to eight samples. */
    @ParameterizedTest
    @CsvSource({"25, 1", "25, 9", "60, 0.1"})
    void accuracyIsCoveredWithSeveralSamplesForEachPrompt(int prompts, double power) {
        Evaluator evaluator =
                engine.open(Request.builder().metrics("exact_match").ci(true).build());
        double truth = engine.catalogue("exact_match").metrics().get(0).max() / (1 + power);

        double coverage = share(TRIALS, () -> {
            List<Map<String, Object>> rows = new ArrayList<>();
            for (int prompt = 0; prompt < prompts; prompt++) {
                double chance = Math.pow(random.nextDouble(), power);
                for (int samples = 2 + random.nextInt(7); samples > 0; samples--) {
                    rows.add(answer(prompt, random.nextDouble() < chance));
                }
            }
            return covers(interval(evaluator.score(Input.rows(rows))), truth);
        });

        assertThat(shown("accuracy, " + prompts + " clusters, power " + power, coverage))
                .isBetween(0.92, 0.99);
    }

    /** Each document has its own chance, of mean 1/3, that a word is right. */
    @Test
    void aGradedScoreIsCoveredWithTwentyFiveClusters() {
        Evaluator evaluator = engine.open(
                Request.builder().metrics("rouge1").ci(true).cluster("document").build());

        double coverage = share(TRIALS, () -> {
            List<Map<String, Object>> rows = new ArrayList<>();
            for (int document = 0; document < 25; document++) {
                double chance = Math.pow(random.nextDouble(), 2);
                for (int row = 0; row < 5; row++) {
                    rows.add(Map.of("document", document, "prediction", words(chance), "reference", words(1)));
                }
            }
            return covers(interval(evaluator.score(Input.rows(rows))), 1 / 3.0);
        });

        assertThat(shown("ROUGE, 25 clusters", coverage)).isBetween(0.92, 0.99);
    }

    /** A row's mean surprise is log-normal, so the true perplexity is exp(exp(sigma^2 / 2)). */
    @ParameterizedTest
    @ValueSource(doubles = {0.5, 1, 1.5})
    void heavyTailedPerplexityIsCoveredOrWarnedOf(double sigma) {
        Evaluator evaluator =
                engine.open(Request.builder().metrics("perplexity").ci(true).build());

        double coverage = share(TRIALS, () -> {
            Report report = evaluator.score(Input.rows(Stream.generate(() ->
                            Map.of("logprobs", Collections.nCopies(10, -Math.exp(sigma * random.nextGaussian()))))
                    .limit(40)
                    .toList()));
            return covers(interval(report), Math.exp(Math.exp(sigma * sigma / 2)))
                    || report.warnings().stream()
                            .anyMatch(warning -> warning.code().equals("dominant-rows"));
        });

        assertThat(shown("perplexity, sigma " + sigma, coverage)).isGreaterThanOrEqualTo(0.90);
    }

    /** Each row has five words, and a number of extra ones that is geometric with a mean of 4. */
    @Test
    void aSkewedErrorRateIsCovered() {
        Evaluator evaluator =
                engine.open(Request.builder().metrics("wer").ci(true).build());

        double coverage = share(
                TRIALS,
                () -> covers(
                        interval(evaluator.score(Input.rows(Stream.generate(() -> Map.of(
                                        "reference",
                                        words(1),
                                        "prediction",
                                        words(1) + " x".repeat((int) (Math.log(random.nextDouble()) / Math.log(0.8)))))
                                .limit(40)
                                .toList()))),
                        0.8));

        assertThat(shown("WER", coverage)).isBetween(0.93, 0.98);
    }

    /** The two systems are equal on the whole, but each has prompts that it is good at. */
    @ParameterizedTest
    @ValueSource(strings = {"id", "topic"})
    void equalSystemsWithClustersAreSeldomCalledDifferent(String field) {
        Evaluator evaluator = engine.open(Request.builder()
                .metrics("exact_match")
                .cluster(field.equals("id") ? null : field)
                .build());
        Supplier<Input> system = () -> {
            List<Map<String, Object>> rows = new ArrayList<>();
            for (int prompt = 0; prompt < 40; prompt++) {
                double chance = random.nextDouble();
                for (int sample = 0; sample < 6; sample++) {
                    rows.add(Map.of(
                            field,
                            prompt,
                            "prediction",
                            random.nextDouble() < chance ? "yes" : "no",
                            "reference",
                            "yes"));
                }
            }
            return Input.rows(rows);
        };

        double alarms = share(TRIALS, () -> {
            Difference difference = evaluator
                    .compare(List.of(system.get(), system.get()))
                    .systems()
                    .get(1)
                    .differences()
                    .get("exact_match");
            return difference.isBetter() || difference.isWorse();
        });

        assertThat(shown("false alarms, clustered by " + field, alarms)).isBetween(0.02, 0.065);
    }

    @Test
    void equalSystemsAreSeldomCalledDifferentInAnyOfTwentyGatedGroups() {
        Evaluator evaluator = engine.open(Request.builder()
                .metrics("mrr")
                .by("topic")
                .failOnRegression(true)
                .gateGroups(true)
                .threads(1)
                .build());
        List<String> documents = new ArrayList<>(List.of("a", "b", "c", "d", "e"));
        Supplier<Input> system = () -> Input.rows(IntStream.range(0, 20 * 16)
                .mapToObj(i -> {
                    Collections.shuffle(documents, random);
                    return Map.of("topic", i % 20, "ranking", List.copyOf(documents), "relevant", List.of("a"));
                })
                .toList());
        AtomicInteger failedGates = new AtomicInteger();

        double alarms = share(TRIALS, () -> {
            Comparison comparison = evaluator.compare(List.of(system.get(), system.get()));
            failedGates.addAndGet(comparison.passed() ? 0 : 1);
            return comparison.groups().values().stream()
                    .map(group -> group.get(1).differences().get("mrr"))
                    .anyMatch(difference -> difference.isBetter() || difference.isWorse());
        });

        assertThat(shown("false alarms, 20 groups", alarms)).isBetween(0.01, 0.065);
        assertThat(shown("failed gates, 20 groups and the whole", failedGates.doubleValue() / TRIALS))
                .isLessThanOrEqualTo(0.065);
    }

    private String words(double chance) {
        return IntStream.range(0, 5)
                .mapToObj(i -> (random.nextDouble() < chance ? "right" : "wrong") + i)
                .collect(Collectors.joining(" "));
    }

    private static Map<String, Object> answer(int id, boolean right) {
        return Map.of("id", id, "prediction", right ? "yes" : "no", "reference", "yes");
    }

    private static Report.Interval interval(Report report) {
        return report.metrics().values().iterator().next().ci95().orElseThrow();
    }

    private static boolean covers(Report.Interval interval, double truth) {
        return interval.low() <= truth && truth <= interval.high();
    }

    private static double share(int trials, BooleanSupplier trial) {
        return IntStream.range(0, trials).filter(unused -> trial.getAsBoolean()).count() / (double) trials;
    }

    private static double shown(String name, double share) {
        System.out.printf(Locale.ROOT, "%s: %.1f%%%n", name, 100 * share);
        return share;
    }
}
