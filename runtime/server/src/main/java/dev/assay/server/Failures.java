package dev.assay.server;

import dev.assay.InputException;
import dev.assay.api.AssayException;
import dev.assay.api.UsageException;
import dev.assay.wire.Wire;
import jakarta.ws.rs.WebApplicationException;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.ext.ExceptionMapper;
import jakarta.ws.rs.ext.Provider;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.CompletionException;
import org.jboss.logging.Logger;

/** Turns every failure into the contract's error. */
@Provider
public final class Failures implements ExceptionMapper<Throwable> {
    private static final Logger LOG = Logger.getLogger(Failures.class);
    private static final int FRAMES_LOGGED = 8;

    @Override
    public Response toResponse(Throwable failure) {
        return error(failure, "-").toResponse();
    }

    static Reply error(Throwable failure, String requestId) {
        if (failure instanceof CompletionException && failure.getCause() != null) {
            return error(failure.getCause(), requestId);
        }
        if (failure instanceof Refusal refusal) {
            return refusal.toReply();
        }
        if (failure instanceof WebApplicationException unrouted) {
            return refusalOf(unrouted.getResponse().getStatus()).toReply();
        }
        if (failure instanceof InputException || failure instanceof UsageException) {
            return error(400, (AssayException) failure);
        }
        log(failure, requestId);
        if (failure instanceof AssayException known) {
            return error(500, known);
        }
        return new Refusal(
                        500,
                        "failed",
                        failure instanceof OutOfMemoryError
                                ? "the server ran out of memory. Send fewer rows at once, or give it a larger heap."
                                : "a fault in Assay itself, which the server has logged. Please report it.")
                .toReply();
    }

    private static Reply error(int status, AssayException cause) {
        return Reply.json(status, Map.of("error", Wire.error(cause)));
    }

    private static Refusal refusalOf(int status) {
        String routes =
                " The server has POST /v1/score, /v1/compare, /v1/rank and /v1/agree, and GET /v1/metrics; see /q/openapi.";
        return switch (status) {
            case 404 -> new Refusal(status, "not-found", "there is no such path." + routes);
            case 405 -> new Refusal(status, "bad-request", "this path takes another method." + routes);
            default -> new Refusal(status, "bad-request", "the request's headers are not acceptable." + routes);
        };
    }

    /** An exception's message may quote a row, so only its type and place are logged. */
    private static void log(Throwable failure, String requestId) {
        Throwable cause = failure.getCause() == null ? failure : failure.getCause();
        LOG.error("Request " + requestId + " failed with " + cause.getClass().getName() + " at "
                + Arrays.stream(cause.getStackTrace()).limit(FRAMES_LOGGED).toList());
    }
}
