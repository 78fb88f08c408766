package dev.assay.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.Outcome;
import dev.assay.wire.Wire;
import io.vertx.core.buffer.Buffer;
import io.vertx.ext.web.RoutingContext;
import jakarta.ws.rs.core.Response;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;

/** An answer that is ready to send. */
final class Reply {
    private static final int SECONDS_TO_LEAVE = 60;

    private final int status;
    private final byte[] body;
    private final Map<String, String> headers = new LinkedHashMap<>();

    private Reply(int status, String type, byte[] body) {
        this.status = status;
        this.body = body;
        headers.put("Content-Type", type);
    }

    /** A failed gate is a verdict and no error, so it has this status too. */
    static Reply of(Outcome outcome) {
        return json(200, outcome.toMap());
    }

    static Reply json(int status, Object tree) {
        return new Reply(status, "application/json", Wire.write(tree));
    }

    static Reply html(String markup, String policy) {
        return new Reply(200, "text/html;charset=utf-8", markup.getBytes(UTF_8))
                .with("Content-Security-Policy", policy)
                .with("Cache-Control", "no-store");
    }

    Reply with(String header, String value) {
        headers.put(header, value);
        return this;
    }

    Response toResponse() {
        Response.ResponseBuilder response = Response.status(status).entity(body);
        headers.forEach(response::header);
        return response.build();
    }

    /** Sends it, and unlike {@link #toResponse} tells when the last byte has left or the client has gone. */
    CompletionStage<Void> send(RoutingContext context) {
        CompletableFuture<Void> sent = new CompletableFuture<>();
        long timer = context.vertx().setTimer(SECONDS_TO_LEAVE * 1000L, id -> {
            context.request().connection().close();
            sent.complete(null);
        });
        headers.forEach(context.response()::putHeader);
        context.response().setStatusCode(status).end(Buffer.buffer(body)).onComplete(outcome -> {
            context.vertx().cancelTimer(timer);
            sent.complete(null);
        });
        return sent;
    }
}
