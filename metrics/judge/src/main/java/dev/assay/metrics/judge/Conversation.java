package dev.assay.metrics.judge;

import dev.assay.api.BadRowException;
import dev.assay.api.Cancellation;
import dev.assay.api.EnvironmentException;
import java.io.IOException;
import java.net.ConnectException;
import java.net.http.HttpConnectTimeoutException;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicLong;
import javax.net.ssl.SSLHandshakeException;

/**
 * Gets answers from an endpoint that may be busy, slow or down. Once it asks for a pause or refuses a setting, every
 * thread obeys.
 */
final class Conversation {
    private static final int TRIES = 6;

    /** Enough tries for the pauses between them to outlast a per-minute rate limit. */
    private static final int TRIES_WHEN_LIMITED = 8;

    /** Few, because a call that timed out may still have been paid for. */
    private static final int TRIES_WHEN_SLOW = 2;

    /** Some models have nothing to say to some rows, which is no outage. */
    private static final int TRIES_WHEN_EMPTY = 3;

    private static final Duration LONGEST_PAUSE = Duration.ofMinutes(5);

    private final Endpoint endpoint;
    private final Duration firstPause;
    private final boolean mayQuote;

    private final AtomicLong answers = new AtomicLong();
    private final Set<String> refusedSettings = ConcurrentHashMap.newKeySet();

    /** The {@link System#nanoTime} before which the endpoint has asked for no call. */
    private final AtomicLong quietUntil = new AtomicLong(System.nanoTime());

    Conversation(Endpoint endpoint, Duration firstPause, boolean mayQuote) {
        this.endpoint = endpoint;
        this.firstPause = firstPause;
        this.mayQuote = mayQuote;
    }

    /** Returns the answer to the whole of a request. */
    Answer ask(Map<String, Object> request, String model) {
        Answer answer = insist(request, model);
        if (Truncation.isCertain(request, answer)
                || (Truncation.isPossible(answer) && countsNoMore(request, model, answer))) {
            throw new BadRowException("the row is too long for the judge, whose server read only "
                    + answer.promptTokens() + " tokens of it. Shorten it, or give the model a longer context"
                    + " (for Ollama, OLLAMA_CONTEXT_LENGTH).");
        }
        return answer;
    }

    private boolean countsNoMore(Map<String, Object> request, String model, Answer answer) {
        try {
            long tokens = insist(Truncation.probe(request), model).promptTokens();
            return tokens > 0 && tokens <= answer.promptTokens();
        } catch (BadRowException tooLong) {
            // A server that refuses a prompt for its length does not cut one.
            return false;
        }
    }

    private Answer insist(Map<String, Object> request, String model) {
        Tries tries = new Tries();
        while (true) {
            Cancellation.check();
            while (quietUntil.get() - System.nanoTime() > 0) {
                Waiting.pause(Duration.ofNanos(quietUntil.get() - System.nanoTime()));
            }
            try {
                Optional<Answer> answer = attempt(request, model, tries);
                if (answer.isPresent()) {
                    answers.incrementAndGet();
                    return answer.get();
                }
            } catch (TimeoutException e) {
                tries.timedOut();
            } catch (IOException e) {
                requireReachable(e);
                tries.backOff(TRIES, "(" + e.getClass().getSimpleName() + ")");
            }
        }
    }

    /** Makes one call. Returns nothing if the caller should try again. */
    private Optional<Answer> attempt(Map<String, Object> request, String model, Tries tries)
            throws IOException, TimeoutException {
        List<String> without = refusedSettings.stream().sorted().toList();
        Map<String, Object> sent = new LinkedHashMap<>(request);
        without.forEach(sent::remove);
        HttpResponse<String> reply = endpoint.post(Tree.write(sent));
        Tree body = Tree.parse(reply.body());
        boolean completed = reply.statusCode() == 200
                && body.get("error").value() == null
                && body.get("choices").first().get("error").value() == null;
        Optional<Answer> answer = completed ? Answer.ofReply(body, without) : Optional.empty();
        if (answer.isPresent()) {
            return answer.filter(tries::accepts);
        }
        Rejection rejection = new Rejection(reply.statusCode(), reply.body(), mayQuote);
        if (rejection.isByContentFilter()) {
            return Optional.of(Answer.filtered(rejection.quote()));
        }
        if (rejection.isTooLarge()) {
            return Optional.of(Answer.tooLarge(rejection.quote()));
        }
        Optional<String> retryAfter = reply.headers().firstValue("Retry-After");
        List<String> unwelcome = Question.OPTIONAL_SETTINGS.stream()
                .filter(setting -> sent.containsKey(setting) && rejection.objectsTo(setting))
                .toList();
        if (!unwelcome.isEmpty()) {
            refusedSettings.addAll(unwelcome);
        } else if (rejection.mayPass(retryAfter.isPresent())) {
            retryAfter.ifPresent(this::keepQuiet);
            tries.rejected(rejection);
        } else {
            throw rejection.failure(model, endpoint.proxyAdvice());
        }
        return Optional.empty();
    }

    /** An endpoint that has never answered is more likely a wrong address than an outage. */
    private void requireReachable(IOException failure) {
        boolean unreached = failure instanceof ConnectException
                || failure instanceof HttpConnectTimeoutException
                || failure instanceof SSLHandshakeException;
        if (unreached && answers.get() == 0) {
            throw new EnvironmentException("the judge's endpoint cannot be reached ("
                    + failure.getClass().getSimpleName() + "). Start it, or correct ASSAY_JUDGE_URL."
                    + endpoint.proxyAdvice());
        }
    }

    private void keepQuiet(String retryAfter) {
        Duration asked = parse(retryAfter.strip());
        if (asked.compareTo(LONGEST_PAUSE) > 0) {
            throw outage("asks for a pause of " + asked.toSeconds() + " s. Run again after that");
        }
        if (!asked.isNegative()) {
            quietUntil.accumulateAndGet(
                    System.nanoTime() + asked.toNanos(), (one, other) -> one - other > 0 ? one : other);
        }
    }

    /** The header holds seconds or a date. */
    private static Duration parse(String retryAfter) {
        if (retryAfter.matches("\\d+(\\.\\d+)?")) {
            return Duration.ofMillis((long) (1000 * Double.parseDouble(retryAfter)));
        }
        try {
            return Duration.between(
                    Instant.now(), DateTimeFormatter.RFC_1123_DATE_TIME.parse(retryAfter, Instant::from));
        } catch (DateTimeParseException neither) {
            return Duration.ZERO;
        }
    }

    private EnvironmentException outage(String what) {
        return new EnvironmentException(
                "the judge's endpoint " + what + "; the answers so far are kept." + endpoint.proxyAdvice());
    }

    /** The failures of one request. */
    private final class Tries {
        private int failures;
        private int timeouts;
        private int empties;
        private long answersSeen = answers.get();

        void timedOut() {
            if (++timeouts == TRIES_WHEN_SLOW) {
                throw outage("twice gave no answer within " + endpoint.timeout().toSeconds()
                        + " s. Raise timeout= or lower concurrency=, and run again");
            }
        }

        /** Returns whether to settle for an answer. If not, it pauses before the next try. */
        boolean accepts(Answer answer) {
            if (answer.isInterrupted()) {
                backOff(TRIES, "(the reply broke off: " + answer.finishReason() + ")");
                return false;
            }
            if (answer.isEmpty() && ++empties < TRIES_WHEN_EMPTY) {
                backOff(TRIES, "(the reply was empty)");
                return false;
            }
            return true;
        }

        void rejected(Rejection rejection) {
            // Other rows were answered meanwhile, so the endpoint is up. Give this row more tries.
            if (rejection.isRateLimit() && answers.get() != answersSeen) {
                answersSeen = answers.get();
                failures = Math.min(failures, TRIES_WHEN_LIMITED / 2);
            }
            backOff(rejection.isRateLimit() ? TRIES_WHEN_LIMITED : TRIES, rejection.describe());
        }

        /** Each pause is twice the last, plus random jitter so that the threads do not all retry at once. */
        void backOff(int mostTries, String cause) {
            if (++failures >= mostTries) {
                throw outage("failed " + failures + " times for one row " + cause + ". Run again when it is back");
            }
            long pause = firstPause.toNanos() << (failures - 1);
            Waiting.pause(Duration.ofNanos(pause + ThreadLocalRandom.current().nextLong(pause / 4 + 1)));
        }
    }
}
