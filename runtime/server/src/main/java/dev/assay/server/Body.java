package dev.assay.server;

import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.ext.web.RoutingContext;
import java.util.concurrent.CompletableFuture;

/** Reads a request's body on the event loop, so that a slow sender holds no thread and only the bytes it has sent. */
final class Body {
    private static final int MOST_BYTES = 10 << 20;
    private static final int SECONDS_TO_ARRIVE = 60;

    private final CompletableFuture<byte[]> whole = new CompletableFuture<>();
    private final MemoryBudget.Claim claim;
    private Buffer bytes = Buffer.buffer();

    private Body(MemoryBudget.Claim claim) {
        this.claim = claim;
    }

    static CompletableFuture<byte[]> read(RoutingContext context, MemoryBudget.Claim claim) {
        HttpServerRequest request = context.request();
        if (request.isEnded()) {
            return CompletableFuture.completedFuture(new byte[0]);
        }
        String declared = request.getHeader("Content-Length");
        if (declared != null && Long.parseLong(declared) > MOST_BYTES) {
            return CompletableFuture.failedFuture(tooLong());
        }
        Body body = new Body(claim);
        long timer = context.vertx().setTimer(SECONDS_TO_ARRIVE * 1000L, id -> body.fail(tooSlow()));
        context.addEndHandler(ended -> body.fail(Refusal.abandoned()));
        request.exceptionHandler(broken -> body.fail(Refusal.abandoned()));
        request.handler(body::append);
        request.endHandler(ended -> body.finish());
        if ("100-continue".equalsIgnoreCase(request.getHeader("Expect"))) {
            context.response().writeContinue();
        }
        request.resume();
        return body.whole.whenComplete((read, failure) -> context.vertx().cancelTimer(timer));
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
                .setTimer(SECONDS_TO_ARRIVE * 1000L, id -> request.connection().close());
        request.handler(dropped -> {});
        request.exceptionHandler(broken -> context.vertx().cancelTimer(timer));
        request.endHandler(ended -> context.vertx().cancelTimer(timer));
        request.resume();
    }

    private void append(Buffer piece) {
        if (whole.isDone()) {
            return;
        }
        try {
            if (bytes.length() + piece.length() > MOST_BYTES) {
                throw tooLong();
            }
            claim.add(Footprint.ofReceiving(piece.length()));
            bytes.appendBuffer(piece);
        } catch (Refusal refusal) {
            fail(refusal);
        }
    }

    private void finish() {
        byte[] read = bytes.getBytes();
        bytes = Buffer.buffer();
        whole.complete(read);
    }

    private void fail(Refusal refusal) {
        // The connection may outlive the claim.
        bytes = Buffer.buffer();
        whole.completeExceptionally(refusal);
    }

    private static Refusal tooLong() {
        return Refusal.tooLarge("the request is larger than the limit of " + (MOST_BYTES >> 20)
                + " MiB. Send fewer rows at once, or score the file with \"assay score\".");
    }

    private static Refusal tooSlow() {
        return new Refusal(
                408, "timeout", "the request did not arrive within " + SECONDS_TO_ARRIVE + " seconds. Send it again.");
    }
}
