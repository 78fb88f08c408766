package dev.assay.server;

import dev.assay.api.UsageException;
import dev.assay.internal.explain.RowExplanation;
import dev.assay.internal.page.HtmlPage;
import dev.assay.internal.rows.ListedRows;
import dev.assay.internal.run.Job;
import io.vertx.ext.web.RoutingContext;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Response;
import java.util.concurrent.CompletionStage;

/** The root page, and the one call that it makes. That call is the page's own, and no part of the API. */
@Path("/")
public final class PageResource {
    private final RootPage page = new RootPage();
    private final Scoring scoring;

    PageResource(Scoring scoring) {
        this.scoring = scoring;
    }

    @GET
    public Response page() {
        return Reply.html(page.render(Installation.current()), page.policy()).toResponse();
    }

    @POST
    @Path("explain")
    public CompletionStage<Void> explain(RoutingContext context) {
        return scoring.submit(context, (registry, request, host) -> {
            if (request.rows() == null || request.rows().size() != 1) {
                throw new UsageException("an explanation is of one row. Send \"rows\" with exactly one.");
            }
            ListedRows input = new ListedRows("the request", request.rows());
            try (Job job = Job.open(registry, request.metrics(), input, request.settings(), host)) {
                return Reply.html(HtmlPage.fragment(RowExplanation.of(job, 1)), "default-src 'none'");
            }
        });
    }
}
