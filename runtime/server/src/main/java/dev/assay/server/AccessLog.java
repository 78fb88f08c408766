package dev.assay.server;

import io.micrometer.core.instrument.MeterRegistry;
import io.quarkus.vertx.http.runtime.filters.Filters;
import io.vertx.ext.web.RoutingContext;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import org.jboss.logging.Logger;

/** Gives each request an id, a log line and a timer sample. Quarkus's own log would show any path that a client sends. */
@Singleton
final class AccessLog {
    private static final Logger LOG = Logger.getLogger("access");
    private static final String HEADER = "X-Request-Id";

    /** Ahead of the token's check. */
    private static final int PRIORITY = 200;

    /** What nginx logs when the client has gone. */
    private static final int HUNG_UP = 499;

    private static final Pattern PLAIN_ID = Pattern.compile("[A-Za-z0-9._-]{1,64}");
    private static final Set<String> METHODS = Set.of("GET", "HEAD", "POST");
    private static final Set<String> ROUTES = Set.of(
            "/",
            "/explain",
            "/v1/score",
            "/v1/compare",
            "/v1/rank",
            "/v1/agree",
            "/v1/metrics",
            "/q/openapi",
            "/q/metrics");

    private final MeterRegistry meters;

    AccessLog(MeterRegistry meters) {
        this.meters = meters;
    }

    static String idOf(RoutingContext context) {
        return context.get(HEADER, "-");
    }

    void register(@Observes Filters filters) {
        filters.register(this::begin, PRIORITY);
    }

    private void begin(RoutingContext context) {
        String given = context.request().getHeader(HEADER);
        String id = given != null && PLAIN_ID.matcher(given).matches()
                ? given
                : UUID.randomUUID().toString();
        context.put(HEADER, id).response().putHeader(HEADER, id);
        long start = System.nanoTime();
        context.addEndHandler(ended -> record(
                context, ended.succeeded() ? context.response().getStatusCode() : HUNG_UP, System.nanoTime() - start));
        context.next();
    }

    private void record(RoutingContext context, int status, long nanos) {
        String path = String.valueOf(context.request().path());
        if (path.startsWith("/q/health") && status == 200) {
            return;
        }
        String route = ROUTES.contains(path) ? path : path.startsWith("/q/health") ? "/q/health" : "other";
        String method = context.request().method().name();
        method = METHODS.contains(method) ? method : "other";
        meters.timer("assay.requests", "route", route, "status", String.valueOf(status))
                .record(nanos, TimeUnit.NANOSECONDS);
        LOG.info(String.join(" ", idOf(context), method, route, String.valueOf(status), nanos / 1_000_000 + "ms"));
    }
}
