package dev.assay.metrics.judge;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.assay.InputException;
import dev.assay.Report;
import dev.assay.Request;
import dev.assay.api.EnvironmentException;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.concurrent.CancellationException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** An endpoint that is busy, slow, down or set up wrongly. Times are only held to lower bounds. */
class FaultsTest extends JudgeFixture {
    @ParameterizedTest
    @ValueSource(ints = {408, 429, 500, 502, 503, 529})
    void backsOffForLongerEachTime(int status) {
        firstPause = Duration.ofMillis(30);
        failFirst(3, call -> call.send(status, "<html>busy</html>"));

        assertThat(judge("5").score("judge")).isEqualTo(1);

        assertThat(endpoint.calls).hasSize(4);
        for (int call = 1; call < 4; call++) {
            assertThat(between(call - 1, call)).isGreaterThanOrEqualTo(firstPause.multipliedBy(1L << (call - 1)));
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void waitsAsLongAsRetryAfterSays(boolean asDate) {
        failFirst(1, call -> {
            String date = DateTimeFormatter.RFC_1123_DATE_TIME.format(
                    Instant.now().plusSeconds(2).atZone(ZoneOffset.UTC));
            call.header("Retry-After", asDate ? date : "1").reject(429, "slow down");
        });

        assertThat(judge("5").score("judge")).isEqualTo(1);
        assertThat(between(0, 1)).isGreaterThanOrEqualTo(Duration.ofSeconds(1));
    }

    @Test
    void retryAfterHoldsTheOtherRowsBackToo() {
        endpoint.script = call -> {
            if (call.number() == 1) {
                call.header("Retry-After", "3").reject(429, "slow down");
            } else {
                // Long enough for the client to have read the other reply.
                Thread.sleep(call.number() == 2 ? 1500 : 0);
                call.grade();
            }
        };

        score("judge:model=m,concurrency=2", rows(numbered(3)));

        assertThat(between(0, 2)).isGreaterThanOrEqualTo(Duration.ofSeconds(3));
    }

    @ParameterizedTest
    @ValueSource(strings = {"soon", "-5", "Sat, 01 Jan 2000 00:00:00 GMT"})
    void passesOverARetryAfterThatSaysNothing(String header) {
        failFirst(1, call -> call.header("Retry-After", header).reject(503, "busy"));

        assertThat(judge("5").score("judge")).isEqualTo(1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"86400", "99999999999999999999999"})
    void doesNotSitOutAVeryLongPause(String seconds) {
        failFirst(1, call -> call.header("Retry-After", seconds).reject(429, "tomorrow"));

        assertThatThrownBy(() -> judge("5"))
                .isInstanceOf(EnvironmentException.class)
                .hasMessageContaining("a pause of");
    }

    @Test
    void aRowOutlastsARateLimitThatOthersGetThrough() {
        AtomicInteger turnedAway = new AtomicInteger();
        Semaphore turns = new Semaphore(0);
        Semaphore passed = new Semaphore(0);
        endpoint.script = call -> {
            if (!call.prediction().equals("1 #0")) {
                turns.acquire();
                passed.release();
                call.grade();
            } else if (turnedAway.incrementAndGet() <= 12) {
                turns.release(2);
                passed.acquire(2);
                call.reject(429, "not you");
            } else {
                turns.release(30);
                call.grade();
            }
        };

        assertThat(score("judge:model=m,concurrency=2", rows(numbered(30))).score("judge"))
                .isEqualTo(0.5);
        assertThat(endpoint.calls).hasSize(30 + 12);
    }

    @ParameterizedTest
    @CsvSource({"500,6", "429,8", "200,6"})
    void anOutageEndsTheRunEvenWhenBadRowsAreSkipped(int status, int tries) {
        endpoint.script = call -> call.reject(status, "no " + KEY);
        request.onError(Request.Action.SKIP);

        assertThatThrownBy(() -> judge("5"))
                .isInstanceOf(EnvironmentException.class)
                .hasMessageContainingAll("HTTP " + status + ": no [secret]", "answers so far are kept");
        assertThat(endpoint.calls).hasSize(tries);
    }

    @Test
    void triesAgainAfterADroppedConnectionOrHalfAReply() {
        failFirst(2, call -> {
            if (call.number() == 2) {
                call.exchange().sendResponseHeaders(200, 100);
                call.exchange().getResponseBody().write('{');
            }
            throw new IOException("dropped");
        });

        assertThat(judge("5").score("judge")).isEqualTo(1);
        assertThat(endpoint.calls).hasSize(3);
    }

    @Test
    void givesUpOnASecondTimeoutAlsoInTheMiddleOfAReply() {
        // A first call loads the client, which must not be what takes the second.
        judge("1");
        endpoint.script = call -> {
            if (call.number() == 3) {
                call.exchange().sendResponseHeaders(200, 100);
                call.exchange().getResponseBody().flush();
            }
            call.hang();
        };

        assertThatThrownBy(() -> score("judge:model=m,timeout=1", rows("5")))
                .isInstanceOf(EnvironmentException.class)
                .hasMessageContainingAll("within 1 s", "timeout=");
        assertThat(endpoint.calls).hasSize(3);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            401 | Incorrect API key: made-up-***4711       | EnvironmentException | ASSAY_JUDGE_KEY
            403 | made-up-key-4711 may not                 | EnvironmentException | ASSAY_JUDGE_KEY
            400 | API key not valid                        | EnvironmentException | ASSAY_JUDGE_KEY
            404 | The model m does not exist               | UsageException       | no model "m"
            400 | m is not a valid model ID                | UsageException       | no model "m"
            402 | Pay up                                   | EnvironmentException | no credit
            429 | insufficient_quota                       | EnvironmentException | no credit
            400 | System messages are not supported        | EnvironmentException | System messages
            """)
    void failsAtOnceWhereWaitingCannotHelp(int status, String message, String type, String hint) {
        endpoint.script = call -> call.reject(status, message);
        request.onError(Request.Action.SKIP);

        Throwable failure = catchThrowable(() -> judge(numbered(500)));

        assertThat(failure).hasMessageContaining(hint).hasMessageNotContaining("4711");
        assertThat(failure.getClass().getSimpleName()).isEqualTo(type);
        assertThat(endpoint.predictions()).doesNotHaveDuplicates().hasSizeBetween(1, 8);
    }

    @Test
    void failsAtOnceOnAWebPage() {
        endpoint.script = call -> call.send(200, "<html>Sign in</html>");

        assertThatThrownBy(() -> judge("5")).hasMessageContainingAll("no chat completion", "ASSAY_JUDGE_URL");
        assertThat(endpoint.calls).hasSize(1);
    }

    @Test
    void followsNoRedirect() {
        try (FakeEndpoint elsewhere = new FakeEndpoint()) {
            endpoint.script = call -> call.header("Location", elsewhere.url()).send(307, "moved");

            assertThatThrownBy(() -> judge("5")).hasMessageContainingAll("HTTP 307", "final address");
            assertThat(elsewhere.calls).isEmpty();
        }
    }

    @Test
    void failsAtOnceIfNothingListens() {
        firstPause = Duration.ofHours(1);
        endpoint.close();

        assertThatThrownBy(() -> judge("5")).hasMessageContainingAll("cannot be reached", "ASSAY_JUDGE_URL");
    }

    @Test
    void aRowTooLongForTheJudgeIsABadRowAndIsSentOnce() {
        endpoint.script = call -> {
            if (call.prediction().equals("long")) {
                call.reject(400, "This model's maximum context length is 4096 tokens.");
            } else {
                call.grade();
            }
        };

        assertThatThrownBy(() -> judge("5", "long"))
                .isInstanceOf(InputException.class)
                .hasMessageContainingAll("row 2", "too long", "4096");
        assertThat(endpoint.predictions()).containsOnlyOnce("long");
        request.onError(Request.Action.SKIP);
        assertThat(judge("5", "long", "3").score("judge")).isEqualTo(0.75);
    }

    @Test
    void doesWithoutASettingThatTheEndpointRefusesAndSaysSoEveryTime() {
        endpoint.script = call -> {
            if (call.body().map().containsKey("temperature")) {
                call.reject(400, "'temperature' does not support 0 with this model.");
            } else if (call.body().map().containsKey("response_format")) {
                call.reject(400, "This response_format type is unavailable.");
            } else {
                call.grade();
            }
        };

        Report report = score("judge:model=m,concurrency=1", rows("5", "3"));

        assertThat(report.score("judge")).isEqualTo(0.75);
        assertThat(warnings(report)).containsExactly("judge-setting-refused[1, 2]");
        assertThat(judge("5", "3").toJson()).isEqualTo(report.toJson());
        assertThat(endpoint.calls).hasSize(2 + 2);
    }

    @Test
    void doesNotPassTheEndpointsWordsOnToOthers() {
        engine.allowModels();
        environment.put("ASSAY_JUDGE_MODELS", "m");
        endpoint.script = call -> call.reject(500, "the account of Acme failed");

        assertThatThrownBy(() -> judge("5"))
                .hasMessageContaining("HTTP 500")
                .hasMessageNotContainingAny("Acme", "127.0.0.1");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aCancelEndsACallOrAPause(boolean pausing) {
        CancellationException stopped = new CancellationException();
        endpoint.script = pausing ? call -> call.header("Retry-After", "290").reject(429, "") : FakeEndpoint.Call::hang;
        request.checkpoint(() -> {
            if (!endpoint.calls.isEmpty()) {
                throw stopped;
            }
        });

        assertThatThrownBy(() -> score("judge:model=m,timeout=3600", rows("5"))).isSameAs(stopped);
        assertThat(endpoint.calls).hasSize(1);
    }

    private void failFirst(int calls, FakeEndpoint.Script fault) {
        endpoint.script = call -> {
            if (call.number() <= calls) {
                fault.answer(call);
            } else {
                call.grade();
            }
        };
    }

    private Duration between(int earlier, int later) {
        return Duration.ofNanos(
                endpoint.calls.get(later).nanos() - endpoint.calls.get(earlier).nanos());
    }
}
