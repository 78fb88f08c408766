package dev.assay.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.api.Batch;
import dev.assay.api.Cancellation;
import dev.assay.api.Counts;
import dev.assay.api.Descriptor;
import dev.assay.api.Explanation;
import dev.assay.api.Field;
import dev.assay.api.Layout;
import dev.assay.api.MeanScorer;
import dev.assay.api.Metric;
import dev.assay.api.Option;
import dev.assay.api.Pairwise;
import dev.assay.api.Prepass;
import dev.assay.api.Row;
import dev.assay.api.Scorer;
import dev.assay.api.Scores;
import dev.assay.api.Setup;
import dev.assay.api.Stats;
import dev.assay.api.Totals;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;

/** Each test breaks one rule in a metric that is otherwise sound. */
class MetricContractTest {
    private static final Option<Double> SCALE = Option.number("scale", "", 0, 1).withDefault(0.25);

    @Test
    void passesASoundMetric() {
        assertThat(broken(mean(MetricContractTest::sound))).isEmpty();
    }

    @Test
    void failsStatisticsThatDependOnTheBatch() {
        assertThat(broken(metric(SCALE, setup -> new Sound() {
                    @Override
                    public void measure(Batch rows, Stats out) {
                        out.set(0, 0, 1.0 / rows.size());
                    }
                })))
                .contains(Rule.SPLITS);
    }

    @Test
    void failsScratchSpaceThatIsNotReset() {
        assertThat(broken(metric(SCALE, setup -> new Sound() {
                    @Override
                    public void measure(Batch rows, Stats out) {
                        AtomicInteger count = rows.scratch(AtomicInteger.class, AtomicInteger::new);
                        for (int i = 0; i < rows.size(); i++) {
                            out.set(i, 0, count.getAndIncrement() == 0 ? 1 : 0);
                        }
                    }
                })))
                .contains(Rule.SPLITS);
    }

    @Test
    void failsAScoreThatComesFromStateAndNotFromTheTotals() {
        assertThat(broken(metric(SCALE, setup -> new Sound() {
                    final AtomicInteger batches = new AtomicInteger(1);

                    @Override
                    public void measure(Batch rows, Stats out) {
                        batches.incrementAndGet();
                    }

                    @Override
                    public void score(Totals totals, Scores out) {
                        out.score(1.0 / batches.get());
                    }
                })))
                .contains(Rule.SPLITS);
    }

    @Test
    void failsAPrepassThatDependsOnTheSplit() {
        assertThat(broken(metric(SCALE, setup -> new Sound() {
                    @Override
                    public Optional<Prepass> prepass() {
                        return Optional.of(new Prepass() {
                            @Override
                            public void count(Batch rows, Counts out) {
                                out.add("batches", 1);
                            }

                            @Override
                            public Scorer finish(Counts totals) {
                                return new Sound();
                            }
                        });
                    }
                })))
                .containsExactly(Rule.SPLITS);
    }

    @Test
    void failsABufferThatThreadsShare() {
        double[] shared = new double[1];
        assertThat(broken(mean(row -> {
                    shared[0] = sound(row);
                    LockSupport.parkNanos(500_000);
                    return shared[0];
                })))
                .containsExactly(Rule.THREADS);
    }

    @Test
    void failsAnOptionThatIsPrintedWithLoss() {
        Option<Double> rounded = Option.<Double>of(
                        "scale", "", "a number", Double::valueOf, value -> String.format(Locale.ROOT, "%.1f", value))
                .withDefault(0.25);
        assertThat(broken(metric(rounded, setup -> scorer(row -> setup.get(rounded) * sound(row)))))
                .containsExactly(Rule.SIGNATURE);
    }

    @Test
    void failsASettingThatTheSignatureLacks() {
        AtomicInteger opened = new AtomicInteger();
        assertThat(broken(metric(SCALE, setup -> {
                    int hidden = opened.incrementAndGet();
                    return scorer(row -> sound(row) / hidden);
                })))
                .containsExactly(Rule.SIGNATURE);
    }

    @Test
    void failsAWayForPairsThatDiffersFromTheRows() {
        assertThat(broken(metric(SCALE, setup -> new Sound() {
                    @Override
                    public Optional<Pairwise> pairwise(List<String> candidates, List<String> references) {
                        return Optional.of((candidate, rows, out) -> out.set(0, 0, sound(rows.row(0))));
                    }
                })))
                .containsExactly(Rule.PAIRWISE);
    }

    @Test
    void failsAScoreOutsideItsRange() {
        assertThat(broken(mean(row -> 100 * sound(row)))).containsExactly(Rule.RANGE);
    }

    @Test
    void failsNanForEmptyText() {
        assertThat(broken(mean(row -> 0.0 / row.prediction().length())))
                .contains(Rule.EMPTY)
                .doesNotContain(Rule.NON_LATIN, Rule.SIGNATURE);
    }

    @Test
    void failsATableThatHoldsOnlyLatinCharacters() {
        double[] weights = new double[256];
        assertThat(broken(mean(row ->
                        row.prediction().chars().mapToDouble(c -> weights[c]).sum())))
                .contains(Rule.NON_LATIN)
                .doesNotContain(Rule.EMPTY, Rule.SIGNATURE);
    }

    @Test
    void failsAnExplanationWhoseMarksDoNotFit() {
        assertThat(broken(metric(SCALE, setup -> new Sound() {
                    @Override
                    public void explain(Batch row, Explanation out) {
                        out.matches("Prediction", List.of("one"), new boolean[2]);
                    }
                })))
                .containsExactly(Rule.EXPLANATION);
    }

    @Test
    void failsALongRowThatNeverLooksForACancel() {
        AtomicBoolean testEnded = new AtomicBoolean();
        try {
            assertThat(broken(endlessOnLongRows(testEnded, () -> {}))).containsExactly(Rule.CANCELLATION);
            assertThat(broken(endlessOnLongRows(testEnded, Cancellation::check)))
                    .isEmpty();
        } finally {
            testEnded.set(true);
        }
    }

    @Test
    void failsAnOptionOutsideTheSignatureThatAffectsTheScore() {
        Option<Double> unsigned = SCALE.outsideSignature();
        Function<Metric, MetricContract> withOtherScale = metric -> new MetricContract(metric) {
            @Override
            protected List<Map<String, String>> options() {
                return List.of(Map.of("scale", "0.5"));
            }
        };
        assertThat(broken(withOtherScale.apply(
                        metric(unsigned, setup -> scorer(row -> setup.get(unsigned) * sound(row))))))
                .containsExactly(Rule.SIGNATURE);
        assertThat(broken(withOtherScale.apply(metric(unsigned, setup -> new Sound()))))
                .isEmpty();
    }

    @Test
    void failsAMetricThatCannotTakeTheRowsInFlightThatItAsksFor() {
        assertThat(broken(withRoomFor(8, 16))).containsExactly(Rule.THREADS);
        assertThat(broken(withRoomFor(16, 16))).isEmpty();
        assertThat(broken(withRoomFor(16, -1))).containsExactly(Rule.THREADS);
    }

    @Test
    void failsAMetricThatMarksEmptyTextAsBad() {
        assertThat(broken(saying((setup, row, out) -> {
                    if (row.prediction().isEmpty()) {
                        out.bad(0, "it is empty.");
                    }
                })))
                .contains(Rule.EMPTY)
                .doesNotContain(Rule.NON_LATIN, Rule.SIGNATURE);
    }

    @Test
    void failsTextsThatAreUndeclaredOrDependOnMoreThanTheRow() {
        AtomicInteger calls = new AtomicInteger();
        assertThat(broken(saying((setup, row, out) -> out.text(0, 0, row.prediction()))))
                .isEmpty();
        assertThat(broken(saying((setup, row, out) -> out.text(0, 0, "call " + calls.incrementAndGet()))))
                .containsExactly(Rule.TEXTS);
        assertThat(broken(saying((setup, row, out) -> out.text(0, 1, "undeclared"))))
                .contains(Rule.TEXTS);
    }

    @Test
    void failsASecretInAnyOutput() {
        Option<String> key = Option.text("key", "");
        assertThat(broken(saying((setup, row, out) -> secret(setup)))).isEmpty();
        assertThat(List.of(
                        saying((setup, row, out) -> out.text(0, 0, "sent " + secret(setup))),
                        saying((setup, row, out) -> out.warn(0, "sent", "Sent " + secret(setup))),
                        metric(key, setup -> {
                            setup.resolve(key, secret(setup));
                            return new Sound();
                        }),
                        metric(SCALE, setup -> {
                            String secret = secret(setup);
                            return new Sound() {
                                @Override
                                public void explain(Batch row, Explanation out) {
                                    out.table("Headers", List.of("value"), List.of(List.of(secret)));
                                }
                            };
                        })))
                .allSatisfy(metric -> assertThat(broken(metric)).containsExactly(Rule.SECRETS));
    }

    @Test
    void failsAMetricThatScoresNothing() {
        assertThat(broken(metric(SCALE, setup -> new Sound() {
                    @Override
                    public void measure(Batch rows, Stats out) {
                        IntStream.range(0, rows.size()).forEach(i -> out.undefined(i, "never", "Never."));
                    }
                })))
                .containsExactly(Rule.SPLITS);
    }

    @Test
    void failsUndeclaredFieldsAndOptions() {
        assertThatThrownBy(() -> contract(mean(row -> row.references().size()))
                        .scoreOf(Map.of("prediction", "a", "references", "b"), Map.of()))
                .hasMessageContaining("\"references\" is read and is not in the descriptor");
        assertThat(broken(metric(Option.flag("other", ""), setup -> {
                    double scale = setup.get(SCALE);
                    return scorer(row -> scale);
                })))
                .containsExactly(Rule.values());
    }

    @Test
    void failsAProviderThatIsNotListed() {
        assertThatThrownBy(contract(mean(MetricContractTest::sound))::isListedAsAService)
                .hasMessageContaining("META-INF/services/dev.assay.api.Metric");
    }

    @Test
    void scoresOneRowUnderSomeOptions() {
        MetricContract contract = contract(metric(SCALE, setup -> scorer(row -> setup.get(SCALE) * sound(row))));
        assertThat(contract.scoreOf(Map.of("prediction", "abc"), Map.of("scale", "0.5")))
                .isEqualTo(0.125);
    }

    private interface Saying {
        void about(Setup setup, Row row, Stats out);
    }

    /** Returns a metric with one text, whose batches hold one row. */
    private static Metric saying(Saying saying) {
        return metric(SCALE, setup -> new Sound() {
            @Override
            public Layout layout() {
                return super.layout().withTexts("reason");
            }

            @Override
            public int batchRows() {
                return 1;
            }

            @Override
            public void measure(Batch rows, Stats out) {
                super.measure(rows, out);
                saying.about(setup, rows.row(0), out);
            }
        });
    }

    private static String secret(Setup setup) {
        return setup.secret("TRIAL_KEY").orElseThrow();
    }

    /** Returns a metric that has a buffer for only so many threads besides the test's own. */
    private static Metric withRoomFor(int threads, int rowsInFlight) {
        return metric(SCALE, setup -> new Sound() {
            final Set<Thread> seen = ConcurrentHashMap.newKeySet();

            @Override
            public int rowsInFlight() {
                return rowsInFlight;
            }

            @Override
            public void measure(Batch rows, Stats out) {
                seen.add(Thread.currentThread());
                assertThat(seen.size()).isLessThanOrEqualTo(threads + 1);
                super.measure(rows, out);
            }
        });
    }

    private static List<Rule> broken(Metric metric) {
        return broken(contract(metric));
    }

    private static List<Rule> broken(MetricContract contract) {
        List<Rule> broken = new ArrayList<>();
        List<DynamicTest> tests = contract.keepsTheContract();
        for (int i = 0; i < tests.size(); i++) {
            try {
                tests.get(i).getExecutable().execute();
            } catch (Throwable e) {
                broken.add(List.of(Rule.values()).get(i));
            }
        }
        return broken;
    }

    private static Metric endlessOnLongRows(AtomicBoolean testEnded, Runnable eachTurn) {
        return mean(row -> {
            while (row.prediction().length() > 10_000 && !testEnded.get()) {
                eachTurn.run();
            }
            return sound(row);
        });
    }

    private static MetricContract contract(Metric metric) {
        return new MetricContract(metric) {
            @Override
            protected Map<String, String> secrets() {
                return Map.of("TRIAL_KEY", "trial-key-1234");
            }
        };
    }

    private static double sound(Row row) {
        return 1.0 / (1 + row.prediction().length());
    }

    private static Metric mean(ToDoubleFunction<Row> score) {
        return metric(SCALE, setup -> scorer(score));
    }

    private static Scorer scorer(ToDoubleFunction<Row> score) {
        return new MeanScorer() {
            @Override
            protected double scoreOf(Row row) {
                return score.applyAsDouble(row);
            }
        };
    }

    private static Metric metric(Option<?> option, Function<Setup, Scorer> open) {
        return new Metric() {
            @Override
            public Descriptor describe() {
                return Descriptor.builder(API_LEVEL, "trial", "")
                        .requires(Field.PREDICTION)
                        .options(option)
                        .build();
            }

            @Override
            public Scorer open(Setup setup) {
                return open.apply(setup);
            }
        };
    }

    private static class Sound implements Scorer {
        @Override
        public Layout layout() {
            return Layout.statistics("score");
        }

        @Override
        public void measure(Batch rows, Stats out) {
            for (int i = 0; i < rows.size(); i++) {
                out.set(i, 0, sound(rows.row(i)));
            }
        }

        @Override
        public void score(Totals totals, Scores out) {
            out.score(totals.get(0) / totals.rows());
        }
    }
}
