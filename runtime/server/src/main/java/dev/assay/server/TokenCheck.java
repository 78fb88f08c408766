package dev.assay.server;

import io.quarkus.vertx.http.runtime.filters.Filters;
import io.vertx.core.Context;
import io.vertx.ext.web.RoutingContext;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.util.Set;

/** Stands before every route, Quarkus's own too, and checks the token before any of a body is read. */
@Singleton
final class TokenCheck {
    private static final int PRIORITY = 100;

    /** Probes carry no token, and the page is where a person types one. */
    private static final Set<String> OPEN =
            Set.of("/", "/q/health", "/q/health/live", "/q/health/ready", "/q/health/started");

    void register(@Observes Filters filters) {
        Token token = Installation.current().token();
        filters.register(context -> check(context, token), PRIORITY);
    }

    private static void check(RoutingContext context, Token token) {
        context.response().putHeader("X-Content-Type-Options", "nosniff");
        // An answer may end on a worker, where the body could end between one look at it and the next.
        Context eventLoop = context.vertx().getOrCreateContext();
        context.addEndHandler(ended -> eventLoop.runOnContext(unused -> Arrival.discardRest(context)));
        if (OPEN.contains(String.valueOf(context.request().path()))
                || token.admits(context.request().getHeader("Authorization"))) {
            context.next();
        } else {
            Refusal.unauthorized().toReply().send(context);
        }
    }
}
