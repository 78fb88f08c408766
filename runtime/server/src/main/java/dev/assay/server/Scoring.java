package dev.assay.server;

import dev.assay.Evaluator;
import dev.assay.Json;
import dev.assay.Request;
import io.vertx.ext.web.RoutingContext;
import jakarta.inject.Singleton;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Executor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** Admits requests and scores them on threads of its own, which leaves the event loop and the health checks free. */
@Singleton
final class Scoring {
    /** With fewer, two long requests would hold up all the short ones. */
    private static final int FEWEST_THREADS = 4;

    private static final int MOST_WAITING = 256;

    /** The most that the defaults stand for: BLEU and four ROUGEs. */
    private static final int DEFAULT_METRICS = 5;

    /** What to make of a request that has been admitted. */
    interface Work {
        Reply answer(Evaluator evaluator, Request request);
    }

    private final Installation installation = Installation.current();
    private final int cores = Runtime.getRuntime().availableProcessors();
    private final MemoryBudget budget = new MemoryBudget(Runtime.getRuntime().maxMemory() / 2);
    private final Executor threads = pool(Math.max(FEWEST_THREADS, cores));
    private final InFlight inFlight;

    Scoring(InFlight inFlight) {
        this.inFlight = inFlight;
    }

    /** Answers a request. Its share of the memory is held until the answer has left. */
    CompletionStage<Void> submit(RoutingContext context, Work work) {
        inFlight.enter();
        MemoryBudget.Claim claim = budget.claim();
        Runnable checkpoint = () -> {
            if (context.response().closed()) {
                throw Refusal.abandoned();
            }
        };
        return Body.read(context, claim)
                .thenApplyAsync(body -> answer(body, claim, checkpoint, work), threads)
                .exceptionally(Failures::error)
                .thenCompose(reply -> reply.send(context))
                .whenComplete((sent, failure) -> {
                    claim.close();
                    inFlight.leave();
                });
    }

    private Reply answer(byte[] body, MemoryBudget.Claim claim, Runnable checkpoint, Work work) {
        checkpoint.run();
        claim.add(Footprint.ofParsing(body));
        Request request = Request.fromMap(Json.read(body, "the request")).toBuilder()
                .checkpoint(checkpoint)
                .build();
        try (Evaluator evaluator = installation.engine().open(request)) {
            claim.add(Footprint.ofReport(
                    request,
                    request.metrics().isEmpty()
                            ? DEFAULT_METRICS
                            : evaluator.keys().size()));
            return work.answer(evaluator, request);
        }
    }

    private static Executor pool(int size) {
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
