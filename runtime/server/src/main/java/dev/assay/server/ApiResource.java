package dev.assay.server;

import dev.assay.internal.report.Catalogue;
import dev.assay.internal.report.InlineScoring;
import dev.assay.internal.spec.Registry;
import io.vertx.ext.web.RoutingContext;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Response;
import java.util.concurrent.CompletionStage;

/** The API, which {@code META-INF/openapi.yaml} describes. */
@Path("/v1")
public final class ApiResource {
    private final Scoring scoring;

    ApiResource(Scoring scoring) {
        this.scoring = scoring;
    }

    @POST
    @Path("score")
    public CompletionStage<Void> score(RoutingContext context) {
        return scoring.submit(
                context, (registry, request, host) -> Reply.json(200, InlineScoring.score(registry, request, host)));
    }

    @GET
    @Path("metrics")
    public Response metrics() {
        Registry registry = Installation.current().registry();
        return Reply.json(200, Catalogue.toTree(registry.all(), registry.shorthands()))
                .toResponse();
    }
}
