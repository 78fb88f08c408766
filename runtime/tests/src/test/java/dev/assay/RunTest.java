package dev.assay;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.assay.api.BadRowException;
import dev.assay.api.Batch;
import dev.assay.api.Counts;
import dev.assay.api.Descriptor;
import dev.assay.api.EnvironmentException;
import dev.assay.api.MeanScorer;
import dev.assay.api.Metric;
import dev.assay.api.Prepass;
import dev.assay.api.Row;
import dev.assay.api.Scorer;
import dev.assay.api.Setup;
import dev.assay.api.UsageException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.DoubleConsumer;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** The run's core. Batches hold ten rows, and latches decide which thread gets ahead. */
@Timeout(60)
class RunTest {
    private final ScriptedMetric first = new ScriptedMetric("first");
    private final ScriptedMetric second = new ScriptedMetric("second");
    private final Engine engine = Engine.builder()
            .metric(first)
            .metric(second)
            .metric(new ShareOfSum())
            .build();
    private final Request.Builder request =
            Request.builder().metrics("first", "second").threads(3);
    private final List<Long> heard = new ArrayList<>();

    @Test
    void commitsInInputOrderThoughALaterBatchEndsFirst() {
        CountDownLatch secondBatchDone = new CountDownLatch(1);
        second.onRow = x -> {
            if (x == 1) {
                await(secondBatchDone);
            } else if (x == 20) {
                secondBatchDone.countDown();
            }
        };

        Report report = score(ScriptedMetric.rows(100));

        assertThat(heard).isEqualTo(LongStream.rangeClosed(1, 100).boxed().toList());
        assertThat(report.score("first")).isEqualTo(50.5);
    }

    @Test
    void reportsTheFirstBadRowThoughALaterOneIsFoundFirst() {
        CountDownLatch laterFound = new CountDownLatch(1);
        first.onRow = x -> {
            if (x == 25) {
                laterFound.countDown();
                throw new BadRowException("later");
            }
            if (x == 14) {
                await(laterFound);
                throw new BadRowException("earlier");
            }
        };

        assertThatThrownBy(() -> score(ScriptedMetric.rows(100)))
                .isInstanceOfSatisfying(
                        InputException.class, e -> assertThat(e.row()).hasValue(14))
                .hasMessageContaining("earlier");
        assertThat(heard).hasSize(10);
    }

    @Test
    void withinABatchTheFirstBadRowWinsWhicheverStepFindsIt() {
        List<Map<String, Object>> rows = ScriptedMetric.rows(10);
        rows.set(8, Map.of("y", 9));
        first.onRow = refusing(6);
        second.onRow = refusing(3);

        assertThatThrownBy(() -> score(rows))
                .isInstanceOfSatisfying(
                        InputException.class, e -> assertThat(e.row()).hasValue(3));
    }

    @Test
    void onlyTheMetricThatThrewMeasuresItsBatchAgain() {
        second.onRow = refusing(44);
        request.onError(Request.Action.SKIP);

        Report report = score(ScriptedMetric.rows(100));

        assertThat(first.measured).hasValue(100);
        // Rows 41 to 44 were reached in the batch, and then all ten were tried alone.
        assertThat(second.measured).hasValue(104);
        assertThat(report.skipped()).isEqualTo(1);
        assertThat(report.score("first")).isEqualTo((5050 - 44) / 99.0).isEqualTo(report.score("second"));
        assertThat(heard).hasSize(99).doesNotContain(44L);
    }

    @Test
    void aMetricsOwnFaultIsNeverSkipped() {
        first.onRow = x -> {
            if (x == 57) {
                throw new IllegalStateException("broken");
            }
        };
        request.onError(Request.Action.SKIP);

        assertThatThrownBy(() -> score(ScriptedMetric.rows(100)))
                .isInstanceOf(EnvironmentException.class)
                .hasMessageContainingAll("first", "row 57", "broken");
    }

    @Test
    void aCheckpointStopsTheRunWithItsOwnExceptionAndTheEvaluatorServesOn() {
        AtomicBoolean stop = new AtomicBoolean();
        CancellationException stopped = new CancellationException();
        first.onRow = x -> stop.compareAndSet(false, x == 30);
        request.checkpoint(() -> {
            if (stop.get()) {
                throw stopped;
            }
        });

        try (Evaluator evaluator = engine.open(request.build())) {
            assertThatThrownBy(() -> evaluator.score(Input.rows(ScriptedMetric.rows(10_000))))
                    .isSameAs(stopped);
            assertThat(first.measured).hasValueLessThan(500);
            stop.set(false);
            assertThat(evaluator.score(Input.rows(ScriptedMetric.rows(3))).score("first"))
                    .isEqualTo(2);
        }
    }

    @Test
    void anInterruptStopsTheRunAndStaysSet() {
        Thread caller = Thread.currentThread();
        first.onRow = x -> {
            if (x == 5) {
                caller.interrupt();
            }
        };

        assertThatThrownBy(() -> score(ScriptedMetric.rows(10_000))).hasMessageContaining("interrupted");
        assertThat(Thread.interrupted()).isTrue();
    }

    @Test
    void aPrepassSeesEveryGoodRowBeforeAnyIsMeasured() {
        List<Map<String, Object>> rows = ScriptedMetric.rows(100);
        rows.set(9, Map.of("y", 10));

        try (Evaluator evaluator = engine.open(
                request.metrics("share").onError(Request.Action.SKIP).build())) {
            List<Double> shares = new ArrayList<>();
            evaluator.score(Input.rows(rows), row -> shares.add(row.score("share")));

            assertThat(shares).hasSize(99).startsWith(1 / 5040.0).endsWith(100 / 5040.0);
            // The counts belong to one run, and not to the evaluator.
            assertThat(evaluator.scoreRow(Map.of("x", 7)).score("share")).isEqualTo(1);
        }
    }

    @Test
    void partsNeedTheSumOfTheirSurveysForAPrepass() {
        List<Map<String, Object>> rows = ScriptedMetric.rows(4);
        Input head = Input.rows(rows.subList(0, 1));
        Input tail = Input.rows(rows.subList(1, 4));
        Evaluator unsurveyed = engine.open(request.metrics("share").build());

        assertThatThrownBy(() -> unsurveyed.tally(head))
                .isInstanceOf(UsageException.class)
                .hasMessageContaining("Survey each part");

        Evaluator surveyed =
                engine.open(request.build(), unsurveyed.survey(head).plus(unsurveyed.survey(tail)));
        assertThat(surveyed.report(surveyed.tally(head).plus(surveyed.tally(tail)))
                        .score("share"))
                .isCloseTo(0.25, within(1e-15));
    }

    @Test
    void aFailingCloseIsReportedAndClosesTheOthersAllTheSame() {
        first.onClose = () -> {
            throw new IllegalStateException("stuck");
        };

        assertThatThrownBy(engine.open(request.build())::close)
                .isInstanceOf(EnvironmentException.class)
                .hasMessageContaining("stuck");
        assertThat(second.closed).hasValue(1);
    }

    @Test
    void closingDuringARunWaitsForItsEnd() {
        Evaluator evaluator = engine.open(request.threads(1).build());
        first.onRow = x -> {
            evaluator.close();
            assertThat(first.closed).hasValue(0);
        };

        assertThat(evaluator.score(Input.rows(ScriptedMetric.rows(3))).score("first"))
                .isEqualTo(2);
        assertThat(first.closed).hasValue(1);
        assertThatThrownBy(() -> evaluator.scoreRow(Map.of("x", 1))).isInstanceOf(IllegalStateException.class);
    }

    @Test
    void oneEvaluatorServesManyThreadsAtOnce() {
        try (Evaluator evaluator = engine.open(request.build())) {
            assertThat(IntStream.rangeClosed(1, 200).parallel())
                    .allMatch(count -> evaluator
                                            .score(Input.rows(ScriptedMetric.rows(count)))
                                            .score("first")
                                    == (count + 1) / 2.0
                            && evaluator.scoreRow(Map.of("x", count)).score("second") == count);
        }
    }

    private Report score(List<Map<String, Object>> rows) {
        try (Evaluator evaluator = engine.open(request.build())) {
            return evaluator.score(Input.rows(rows), row -> heard.add(row.row()));
        }
    }

    private static DoubleConsumer refusing(int bad) {
        return x -> {
            if (x == bad) {
                throw new BadRowException("refused");
            }
        };
    }

    private static void await(CountDownLatch latch) {
        try {
            assertThat(latch.await(30, TimeUnit.SECONDS)).isTrue();
        } catch (InterruptedException e) {
            throw new AssertionError(e);
        }
    }

    /** A row's share of all rows' "x". */
    private static final class ShareOfSum implements Metric, Prepass {
        @Override
        public Descriptor describe() {
            return Descriptor.builder(API_LEVEL, "share", "A share of x")
                    .requires(ScriptedMetric.X)
                    .build();
        }

        @Override
        public Scorer open(Setup setup) {
            return finish(new Counts());
        }

        @Override
        public void count(Batch rows, Counts out) {
            for (int i = 0; i < rows.size(); i++) {
                out.add("sum", rows.row(i).get(ScriptedMetric.X).longValue());
            }
        }

        @Override
        public Scorer finish(Counts totals) {
            return new MeanScorer() {
                @Override
                protected double scoreOf(Row row) {
                    return row.get(ScriptedMetric.X) / totals.get("sum");
                }

                @Override
                public Optional<Prepass> prepass() {
                    return Optional.of(ShareOfSum.this);
                }
            };
        }
    }
}
