package dev.assay;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.api.Batch;
import dev.assay.api.Cancellation;
import dev.assay.api.Descriptor;
import dev.assay.api.EnvironmentException;
import dev.assay.api.Explanation;
import dev.assay.api.Field;
import dev.assay.api.Layout;
import dev.assay.api.Metric;
import dev.assay.api.Option;
import dev.assay.api.Scorer;
import dev.assay.api.Scores;
import dev.assay.api.Setup;
import dev.assay.api.Stats;
import dev.assay.api.Totals;
import dev.assay.api.UsageException;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Phaser;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the engine does for a metric that asks a service: rows in flight, bad rows, texts and secrets. */
class ServiceMetricsTest {
    /** The build puts this in the environment. */
    private static final String KEY = "made-up-key-4711";

    private static final Option<Integer> IN_FLIGHT =
            Option.integer("in_flight", "", 0, 99).withDefault(0).outsideSignature();
    private static final Option<String> MODEL = Option.text("model", "");

    private final AtomicInteger measured = new AtomicInteger();
    private final AtomicInteger waitedOut = new AtomicInteger();
    private final AtomicInteger explained = new AtomicInteger();
    private final Set<Thread> threads = ConcurrentHashMap.newKeySet();
    private final Phaser meeting = new Phaser(12);
    private final Engine engine = Engine.builder().metric(new Asking()).build();

    @AfterEach
    void close() {
        engine.close();
    }

    @ParameterizedTest
    @CsvSource({"rows.jsonl,'','{\"prediction\": \"meet\"}'", "rows.csv,'prediction,n\n','meet,1'"})
    void keepsAsManyRowsInFlightAsAMetricAsksWhateverTheThreads(String name, String header, String line) {
        Input file = Input.stream(name, new ByteArrayInputStream((header + (line + "\n").repeat(36)).getBytes(UTF_8)));

        Report report = open(request("asking:in_flight=12").threads(1)).score(file);

        assertThat(report.score("asking")).isEqualTo(1);
        assertThat(threads).hasSize(12);
    }

    @Test
    void keepsToTheLowestNumberInFlight() {
        open(request("asking:in_flight=9,as=wide", "asking:in_flight=1").threads(8))
                .score(rows(Collections.nCopies(2000, "a").toArray(String[]::new)));

        assertThat(threads).hasSize(1);
    }

    @Test
    void leavesAnOptionOutOfTheSignatureSoThatPartsStillAdd() {
        Evaluator few = open(request("asking:in_flight=2"));

        Report report = few.report(
                few.tally(rows("a")).plus(open(request("asking:in_flight=3")).tally(rows("b"))));

        assertThat(report.toJson()).contains("\"asking:rev=1\"").doesNotContain("in_flight");
    }

    @Test
    void skipsMarkedRowsAndMeasuresNoRowTwice() {
        List<String> reasons = new ArrayList<>();

        Report report = open(request("asking").onError(Request.Action.SKIP))
                .score(
                        rows("a", "bad", "b", "bad", "c"),
                        row -> reasons.add(
                                row.row() + " " + row.text("asking.reason").orElseThrow()));

        assertThat(reasons).containsExactly("1 saw a", "3 saw b", "5 saw c");
        assertThat(measured).hasValue(5);
        assertThat(report.toJson()).contains("skipped-row", "row 2: it is bad.");
    }

    @Test
    void failsAtTheFirstMarkedRowAlsoIfALaterOneThrows() {
        for (Input input : List.of(rows("a", "bad", "bad"), rows("a", "bad", "throw"))) {
            assertThatThrownBy(() -> open(request("asking")).score(input))
                    .isInstanceOf(InputException.class)
                    .hasMessageContaining("row 2: it is bad.");
        }
    }

    @Test
    void skipsARowForAllSystemsIfOneVersionIsMarked() {
        Comparison comparison = open(request("asking").onError(Request.Action.SKIP))
                .compare(List.of(
                        rows("a", "b", "c").named("old"), rows("a", "bad", "c").named("new")));

        assertThat(comparison.toMap().get("rows")).hasToString("2");
        assertThat(measured).hasValue(6);
    }

    @Test
    void writesTextsAsTextInEveryPerRowOutput() {
        Input input = rows("a, \"b\"", "silent", "undefined");
        ByteArrayOutputStream csv = new ByteArrayOutputStream();
        ByteArrayOutputStream json = new ByteArrayOutputStream();

        open(request("asking")).score(input, RowListener.writing(csv, Format.CSV));
        Report report = open(request("asking").perRow(true)).score(input, RowListener.writing(json, Format.JSON));

        assertThat(csv.toString(UTF_8).lines())
                .containsExactly(
                        "row,id,asking,asking.reason", "1,,1,\"saw a, \"\"b\"\"\"", "2,,1,", "3,,,saw undefined");
        assertThat(json.toString(UTF_8)).contains("\"asking.reason\":\"saw a, \\\"b\\\"\"}", "\"asking.reason\":null}");
        assertThat((List<?>) report.toMap().get("per_row"))
                .<Object>map(row -> ((Map<?, ?>) row).get("asking.reason"))
                .containsExactly("saw a, \"b\"", null, "saw undefined");
    }

    @Test
    void refusesOtherColumnsOfATextsName() {
        assertThatThrownBy(() -> open(request("asking", "asking:as=asking.reason")))
                .isInstanceOf(UsageException.class);
        assertThatThrownBy(() -> open(request("asking").keep("asking.reason").perRow(true))
                        .score(rows("a")))
                .hasMessageContaining("already have a column");
    }

    @Test
    void explainsARowWithItsTexts() {
        assertThat(open(request("asking")).explain(rows("a", "b"), 2).toJson())
                .contains("reason: saw b", "the working");
        assertThat(measured).hasValue(1);
    }

    @Test
    void showsStoredTextsOnThePageAndAsksTheMetricNothingMore() {
        Evaluator evaluator = open(request("asking").html(true));
        Partial stored = Partial.fromBytes(evaluator.tally(rows("<b>", "c")).toBytes());

        assertThat(evaluator.report(stored).render(Format.HTML))
                .contains("saw &#60;b", "saw c")
                .doesNotContain("saw <b>");
        assertThat(measured).hasValue(2);
        assertThat(explained).hasValue(0);
    }

    @Test
    void hidesASecretInEveryOutput() {
        Evaluator evaluator =
                open(request("asking:model=leak").perRow(true).html(true).onError(Request.Action.SKIP));
        Input input = rows("leak", "bad");

        assertThat(List.of(
                        evaluator.score(input).toJson(),
                        evaluator.score(input).render(Format.HTML),
                        evaluator.explain(input, 1).toJson(),
                        new String(evaluator.tally(input).toBytes(), UTF_8)))
                .allSatisfy(output -> assertThat(output).contains("[secret]").doesNotContain(KEY));
    }

    @ParameterizedTest
    @CsvSource({"throw", "outage", "bad"})
    void hidesASecretInAnErrorAndItsCauses(String fault) {
        assertThatThrownBy(() -> open(request("asking")).score(rows(fault)))
                .satisfies(error -> assertThat(org.assertj.core.util.Throwables.getStackTrace(error))
                        .doesNotContain(KEY))
                .hasMessageContaining(fault.equals("outage") ? "is down" : "[secret]");
    }

    @Test
    void tellsAMetricWhetherItServesOthers() {
        Request request = request("asking:model=dear").build();
        try (Engine service =
                Engine.builder().metric(new Asking()).allowModels().build()) {
            assertThatThrownBy(() -> service.open(request)).hasMessageContaining("not for others");
        }
        assertThat(engine.open(request).keys()).containsExactly("asking");
    }

    @Test
    void aCheckpointReachesARowThatWaits() {
        CancellationException stopped = new CancellationException();
        Evaluator evaluator = open(request("asking").checkpoint(() -> {
            if (measured.get() > 0) {
                throw stopped;
            }
        }));

        assertThatThrownBy(() -> evaluator.score(rows("wait", "a"))).isSameAs(stopped);
        assertThat(measured.getAndSet(0)).isEqualTo(1);
        assertThatThrownBy(() -> evaluator.scoreRow(Map.of("prediction", "wait")))
                .isSameAs(stopped);
        assertThat(waitedOut).hasValue(0);
    }

    @Test
    void aFailedRowStopsTheRowsThatWait() {
        Input input = Input.rows(IntStream.range(0, 12)
                .mapToObj(row -> Map.of("prediction", row == 0 ? "meet, outage" : "meet, wait"))
                .toList());

        assertThatThrownBy(() -> open(request("asking:in_flight=12")).score(input))
                .hasMessageContaining("is down");
        assertThat(measured).hasValue(12);
        assertThat(waitedOut).hasValue(0);
    }

    private static Request.Builder request(String... specs) {
        return Request.builder().metrics(specs);
    }

    private Evaluator open(Request.Builder request) {
        return engine.open(request.build());
    }

    private static Input rows(String... predictions) {
        return Input.rows(
                Stream.of(predictions).map(text -> Map.of("prediction", text)).toList());
    }

    /** Does what each row's prediction says. */
    private final class Asking implements Metric {
        @Override
        public Descriptor describe() {
            return Descriptor.builder(API_LEVEL, "asking", "A test")
                    .requires(Field.PREDICTION)
                    .options(IN_FLIGHT, MODEL)
                    // The page shows no perfect row.
                    .range(0, 2)
                    .build();
        }

        @Override
        public Scorer open(Setup setup) {
            String key = setup.secret("ASSAY_JUDGE_KEY").orElseThrow();
            switch (setup.find(MODEL).orElse("")) {
                case "leak" -> setup.resolve(MODEL, key);
                case "local" -> setup.checkModel("local");
                case "dear" -> {
                    if (setup.servesOthers()) {
                        throw new UsageException("it is not for others.");
                    }
                }
                default -> {}
            }
            return new Scorer() {
                @Override
                public Layout layout() {
                    return Layout.statistics("score").withTexts("reason");
                }

                @Override
                public int rowsInFlight() {
                    return setup.get(IN_FLIGHT);
                }

                @Override
                public void measure(Batch rows, Stats out) {
                    threads.add(Thread.currentThread());
                    for (int i = 0; i < rows.size(); i++) {
                        measured.incrementAndGet();
                        obey(rows.row(i).prediction(), i, key, out);
                    }
                }

                @Override
                public void score(Totals totals, Scores out) {
                    out.score(totals.get(0) / totals.rows());
                }

                @Override
                public void explain(Batch row, Explanation out) {
                    explained.incrementAndGet();
                    out.note("the working, with " + key);
                }
            };
        }

        private void obey(String order, int row, String key, Stats out) {
            out.set(row, 0, 1);
            if (!order.equals("silent")) {
                out.text(row, 0, "saw " + (order.equals("leak") ? key : order));
            }
            switch (order) {
                case "meet" -> meet();
                case "meet, wait", "meet, outage" -> {
                    meet();
                    obey(order.substring("meet, ".length()), row, key, out);
                }
                case "wait" -> waitForCancel();
                case "bad" -> out.bad(row, "it is bad. Sent " + key);
                case "undefined" -> out.undefined(row, "none", "No score.");
                case "leak" -> out.warn(row, "sent", "Sent " + key);
                case "throw" -> throw new IllegalStateException("sent " + key);
                case "outage" -> throw new EnvironmentException("the service is down.", new IOException("sent " + key));
                default -> {}
            }
        }

        private void waitForCancel() {
            for (int i = 0; i < 2000; i++) {
                Cancellation.check();
                LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(10));
            }
            waitedOut.incrementAndGet();
        }

        /** Returns only once twelve rows are here together. */
        private void meet() {
            try {
                meeting.awaitAdvanceInterruptibly(meeting.arrive(), 30, TimeUnit.SECONDS);
            } catch (InterruptedException | TimeoutException e) {
                throw new EnvironmentException("too few rows are in flight.", e);
            }
        }
    }
}
