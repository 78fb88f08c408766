package dev.assay.server;

import dev.assay.Evaluator;
import dev.assay.Input;
import dev.assay.Request;
import dev.assay.RowListener;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.ext.web.RoutingContext;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Admits requests and scores them on threads of its own, which leaves the event loop and the health checks free. */
@Singleton
final class Scoring {
    /** With fewer, two long requests would hold up all the short ones. */
    private static final int FEWEST_THREADS = 4;

    private static final int MOST_WAITING = 256;
    private static final int LARGEST_UPLOADS_AT_ONCE = 4;

    /** The most that the defaults stand for: BLEU and four ROUGEs. */
    private static final int DEFAULT_METRICS = 5;

    /** What to make of a request that has been admitted. */
    interface Work {
        Reply answer(Evaluator evaluator, Job job, Charge charge);
    }

    /** Takes memory for what only the route knows of. */
    record Charge(Budget.Claim claim, int metrics) {
        /** Returns a listener that pays for each row's scores, if the report will hold them. */
        @Nullable
        RowListener forRows(Job job) {
            return job.request().perRow() ? row -> claim.add(Footprint.ofRowResult(metrics)) : null;
        }

        /** Agreement keeps every row's scores, whether or not the report has them too. */
        void forRatedRow(boolean inReport) {
            claim.add(Footprint.ofRatedRow(metrics) + (inReport ? Footprint.ofRowResult(metrics) : 0));
        }

        /** One input is split by {@code systems_from}, into systems whose number is not known ahead. */
        List<Input> forSystems(List<Input> systems) {
            claim.add(Footprint.ofContest(systems.size() == 1 ? 16 : systems.size(), metrics));
            return systems;
        }
    }

    private final Installation installation = Installation.current();
    private final Limits limits = installation.limits();
    private final Budget memory =
            new Budget(Runtime.getRuntime().maxMemory() / 2, "Send fewer rows at once, or give it a larger heap.");
    private final Budget disk = new Budget(LARGEST_UPLOADS_AT_ONCE * limits.uploadBytes(), "Send a smaller file.");
    private final ThreadPoolExecutor threads =
            pool(Math.max(FEWEST_THREADS, Runtime.getRuntime().availableProcessors()));
    private final InFlight inFlight;

    Scoring(InFlight inFlight, MeterRegistry meters) {
        this.inFlight = inFlight;
        Gauge.builder("assay.requests.working", threads::getActiveCount).register(meters);
        Gauge.builder("assay.requests.waiting", threads.getQueue()::size).register(meters);
        Gauge.builder("assay.budget.used", memory::shareUsed)
                .tag("of", "memory")
                .register(meters);
        Gauge.builder("assay.budget.used", disk::shareUsed).tag("of", "disk").register(meters);
    }

    /** Answers a request. Its share of the memory is held until the answer has left. */
    CompletionStage<Void> submit(RoutingContext context, Work work) {
        Refusal.refuseQuery(context.request().query());
        inFlight.enter();
        Budget.Claim claim = memory.claim();
        Body body;
        try {
            body = bodyOf(context.request(), claim);
        } catch (RuntimeException e) {
            inFlight.leave();
            throw e;
        }
        return Arrival.of(context, body)
                .thenApply(arrived -> checkpoint(context))
                .thenApplyAsync(checkpoint -> answer(body, claim, checkpoint, work), threads)
                .whenComplete((reply, failure) -> body.close())
                .exceptionally(failure -> Failures.error(failure, AccessLog.idOf(context)))
                .thenCompose(reply -> reply.send(context))
                .whenComplete((sent, failure) -> {
                    claim.close();
                    inFlight.leave();
                })
                // Quarkus cancels the stage that it is given when a client hangs up, and that must not be the one that
                // cleans up.
                .copy();
    }

    private Body bodyOf(HttpServerRequest request, Budget.Claim claim) {
        String type = Objects.requireNonNullElse(request.getHeader("Content-Type"), "");
        boolean gzipped = "gzip".equalsIgnoreCase(request.getHeader("Content-Encoding"));
        if (!type.toLowerCase(Locale.ROOT).matches("multipart/form-data\\s*;.*")) {
            return new JsonBody(claim, gzipped);
        }
        if (gzipped) {
            throw Refusal.badInput("a form cannot have a Content-Encoding. Compress the files in it instead.");
        }
        return new FormBody(type, limits, claim, disk.claim());
    }

    /** Starts a request's time, and returns the check that stops its work. */
    private Runnable checkpoint(RoutingContext context) {
        long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(limits.seconds());
        return () -> {
            if (context.response().closed()) {
                throw Refusal.abandoned();
            }
            if (System.nanoTime() - deadline > 0) {
                throw new Refusal(
                        504,
                        "timeout",
                        "scoring took longer than the limit of " + limits.seconds()
                                + " seconds. Send fewer rows at once, or raise the server's ASSAY_TIME_LIMIT.");
            }
        };
    }

    private Reply answer(Body body, Budget.Claim claim, Runnable checkpoint, Work work) {
        checkpoint.run();
        Job job;
        try {
            job = body.read();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        Request request = job.request().toBuilder().checkpoint(checkpoint).build();
        try (Evaluator evaluator = installation.engine().open(request)) {
            int metrics = request.metrics().isEmpty()
                    ? DEFAULT_METRICS
                    : evaluator.keys().size();
            claim.add(Footprint.ofReport(job, metrics));
            return work.answer(evaluator, job, new Charge(claim, metrics));
        }
    }

    private static ThreadPoolExecutor pool(int size) {
        return new ThreadPoolExecutor(
                size,
                size,
                0,
                TimeUnit.SECONDS,
                new ArrayBlockingQueue<>(MOST_WAITING),
                task -> {
                    Thread thread = new Thread(task, "assay-request");
                    // Shutdown waits for the requests in flight; after that, nothing here is worth waiting for.
                    thread.setDaemon(true);
                    return thread;
                },
                (task, full) -> {
                    throw Refusal.overloaded();
                });
    }
}
