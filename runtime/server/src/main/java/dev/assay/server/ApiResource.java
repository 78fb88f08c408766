package dev.assay.server;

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
                context,
                (evaluator, job, charge) -> Reply.of(evaluator.score(job.input().get(), charge.forRows(job))));
    }

    @POST
    @Path("compare")
    public CompletionStage<Void> compare(RoutingContext context) {
        return scoring.submit(
                context,
                (evaluator, job, charge) -> Reply.of(
                        evaluator.compare(charge.forSystems(job.systems().get()), charge.forRows(job))));
    }

    @POST
    @Path("rank")
    public CompletionStage<Void> rank(RoutingContext context) {
        return scoring.submit(
                context,
                (evaluator, job, charge) ->
                        Reply.of(evaluator.rank(charge.forSystems(job.systems().get()), charge.forRows(job))));
    }

    @POST
    @Path("agree")
    public CompletionStage<Void> agree(RoutingContext context) {
        return scoring.submit(
                context,
                (evaluator, job, charge) -> Reply.of(evaluator.agree(
                        job.input().get(),
                        row -> charge.forRatedRow(job.request().perRow()))));
    }

    @GET
    @Path("metrics")
    public Response metrics(RoutingContext context) {
        Refusal.refuseQuery(context.request().query());
        return Reply.json(200, Installation.current().engine().catalogue().toMap())
                .toResponse();
    }
}
