package dev.assay.server;

import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.ext.web.RoutingContext;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/** Takes in a request's body on the event loop, so that a slow sender holds no thread. */
final class Arrival {
    private static final int SECONDS_TO_DISCARD = 60;

    private final CompletableFuture<Void> whole = new CompletableFuture<>();
    private final Body body;
    private long received;

    private Arrival(Body body) {
        this.body = body;
    }

    /** Completes once the body has been given all of its bytes. */
    static CompletableFuture<Void> of(RoutingContext context, Body body) {
        HttpServerRequest request = context.request();
        if (request.isEnded()) {
            return CompletableFuture.completedFuture(null);
        }
        String declared = request.getHeader("Content-Length");
        if (declared != null && Long.parseLong(declared) > body.mostBytes()) {
            return CompletableFuture.failedFuture(body.tooLong());
        }
        Arrival arrival = new Arrival(body);
        Consumer<Throwable> fail = arrival.whole::completeExceptionally;
        int seconds = body.secondsToArrive();
        long timer = context.vertx().setTimer(seconds * 1000L, id -> fail.accept(tooSlow(seconds)));
        context.addEndHandler(ended -> fail.accept(Refusal.abandoned()));
        request.exceptionHandler(broken -> fail.accept(Refusal.abandoned()));
        request.handler(arrival::append);
        request.endHandler(ended -> arrival.whole.complete(null));
        if ("100-continue".equalsIgnoreCase(request.getHeader("Expect"))) {
            context.response().writeContinue();
        }
        request.resume();
        return arrival.whole.whenComplete((read, failure) -> context.vertx().cancelTimer(timer));
    }

    /**
     * Drops what is left of a body that has been answered. Most clients read nothing until they have sent it all, so
     * closing at once would show them a broken pipe instead of the error.
     */
    static void discardRest(RoutingContext context) {
        HttpServerRequest request = context.request();
        if (request.isEnded() || context.response().closed()) {
            return;
        }
        long timer = context.vertx()
                .setTimer(SECONDS_TO_DISCARD * 1000L, id -> request.connection().close());
        request.handler(dropped -> {});
        request.exceptionHandler(broken -> context.vertx().cancelTimer(timer));
        request.endHandler(ended -> context.vertx().cancelTimer(timer));
        request.resume();
    }

    private void append(Buffer piece) {
        if (whole.isDone()) {
            return;
        }
        received += piece.length();
        try {
            if (received > body.mostBytes()) {
                throw body.tooLong();
            }
            body.append(piece);
        } catch (RuntimeException failure) {
            whole.completeExceptionally(failure);
        }
    }

    private static Refusal tooSlow(int seconds) {
        return new Refusal(408, "timeout", "the request did not arrive within " + seconds + " seconds. Send it again.");
    }
}
