package dev.assay.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.Engine;
import dev.assay.Evaluator;
import dev.assay.Input;
import dev.assay.InputException;
import dev.assay.Request;
import dev.assay.api.BadRowException;
import dev.assay.api.Cancellation;
import dev.assay.api.Descriptor;
import dev.assay.api.Field;
import dev.assay.api.MeanScorer;
import dev.assay.api.Metric;
import dev.assay.api.Row;
import dev.assay.api.Scorer;
import dev.assay.api.Setup;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A run that is cancelled within a row stops there. */
class CancellationTest {
    /** More than a run of one row makes outside that row. */
    private static final int LOOKS = 8;

    private final AtomicInteger looks = new AtomicInteger();
    private final AtomicBoolean ranOn = new AtomicBoolean();
    private final RuntimeException clientLeft = new IllegalStateException("the client left");
    private final Request.Builder request = Request.builder().threads(2).checkpoint(() -> {
        if (looks.incrementAndGet() == LOOKS) {
            throw clientLeft;
        }
    });

    @AfterEach
    void noRowRanOn() {
        assertThat(ranOn).isFalse();
    }

    @ParameterizedTest
    @CsvSource({
        "wer, 40000, 1",
        "cer, 20000, 1",
        "ter, 24000, 10",
        "rougeL, 40000, 1",
        "rougeLsum, 40000, 1",
        "rougeW, 5000, 1",
        "rougeW:compat=rouge155, 5000, 1",
        "rougeS, 5000, 1",
        "rougeSU, 5000, 1",
        "rouge2, 40000, 200",
        "chrf, 10000, 100",
        "token_f1, 40000, 400",
        "meteor, 40000, 100"
    })
    void everyQuadraticKernelLooks(String spec, int words, int references) {
        String reference = text(2, references < 100 ? words : 20);
        Map<String, ?> row =
                Map.of("prediction", text(1, words), "references", Collections.nCopies(references, reference));
        Map<String, ?> brief = Map.of("prediction", "a b c", "references", "a b c");
        try (Engine engine = Engine.builder().build();
                Evaluator evaluator = engine.open(request.metrics(spec).build())) {
            double before = evaluator
                    .score(Input.rows(List.of(brief)))
                    .metrics()
                    .values()
                    .iterator()
                    .next()
                    .score();

            looks.set(0);
            assertThatThrownBy(() -> evaluator.score(Input.rows(List.of(row)))).isSameAs(clientLeft);
            looks.set(0);
            assertThatThrownBy(() -> evaluator.scoreRow(row)).isSameAs(clientLeft);

            assertThat(evaluator.scoreRow(brief).score(evaluator.keys().get(0))).isEqualTo(before);
        }
    }

    @Test
    void aMetricThatHidesTheCancelGivesNoScore() {
        assertThatThrownBy(() -> scoreTwoRows(row -> {
                    try {
                        spin();
                    } catch (RuntimeException e) {
                        // As a careless plugin would.
                    }
                }))
                .isSameAs(clientLeft);
    }

    @Test
    void aRowThatFailsTheRunStopsTheOthers() {
        request.checkpoint(() -> {});
        CompletableFuture<Void> started = new CompletableFuture<>();
        assertThatThrownBy(() -> scoreTwoRows(row -> {
                    if (row.prediction().equals("second")) {
                        started.complete(null);
                        spin();
                    }
                    started.join();
                    throw new BadRowException("no good.");
                }))
                .isInstanceOf(InputException.class)
                .hasMessageEndingWith("row 1: no good.");
    }

    @Test
    void anInterruptOfTheCallerStopsTheOtherThreads() {
        request.checkpoint(() -> {});
        Thread caller = Thread.currentThread();
        CompletableFuture<Void> started = new CompletableFuture<>();
        assertThatThrownBy(() -> scoreTwoRows(row -> {
                    if (!Thread.currentThread().equals(caller)) {
                        caller.interrupt();
                        started.complete(null);
                        spin();
                    }
                    started.join();
                }))
                .hasMessage("the run was interrupted.");
        assertThat(Thread.interrupted()).isTrue();
    }

    private void spin() {
        for (long end = System.nanoTime() + TimeUnit.MINUTES.toNanos(1); System.nanoTime() - end < 0; ) {
            Cancellation.check();
        }
        ranOn.set(true);
    }

    /** Gives each row a batch, and so a thread, of its own. */
    private void scoreTwoRows(Consumer<Row> work) {
        Metric metric = new Metric() {
            @Override
            public Descriptor describe() {
                return Descriptor.builder(API_LEVEL, "trial", "")
                        .requires(Field.PREDICTION)
                        .build();
            }

            @Override
            public Scorer open(Setup setup) {
                return new MeanScorer() {
                    @Override
                    protected double scoreOf(Row row) {
                        work.accept(row);
                        return 1;
                    }

                    @Override
                    public int batchRows() {
                        return 1;
                    }
                };
            }
        };
        try (Engine engine = Engine.builder().metric(metric).build();
                Evaluator evaluator = engine.open(request.metrics("trial").build())) {
            evaluator.score(Input.rows(List.of(Map.of("prediction", "first"), Map.of("prediction", "second"))));
        }
    }

    private static String text(int seed, int words) {
        return new Random(seed).ints(words, 0, 50).mapToObj(word -> "w" + word).collect(Collectors.joining(" "));
    }
}
