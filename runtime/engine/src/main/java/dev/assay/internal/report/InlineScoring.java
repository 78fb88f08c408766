package dev.assay.internal.report;

import dev.assay.api.AssayException;
import dev.assay.api.UsageException;
import dev.assay.internal.rows.BadInputException;
import dev.assay.internal.rows.ListedRows;
import dev.assay.internal.run.Job;
import dev.assay.internal.run.Request;
import dev.assay.internal.run.Tally;
import dev.assay.internal.spec.Host;
import dev.assay.internal.spec.Registry;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;

/** Answers a request that carries its rows, as the server and the Lambda both do. */
public final class InlineScoring {
    private InlineScoring() {}

    public static Map<String, Object> score(Registry registry, Request request, Host host) throws IOException {
        if (request.rows() == null) {
            throw new UsageException(
                    "the request has no \"rows\". Send {\"rows\": [{\"prediction\": \"...\", \"references\": [\"...\"]}]}.");
        }
        try (Job job = Job.open(
                registry, request.metrics(), new ListedRows("the request", request.rows()), request.settings(), host)) {
            RowCollector rows = new RowCollector(job.evaluation().vector());
            Tally tally = job.score(request.perRow() ? List.of(rows) : List.of());
            Map<String, Object> report = Summary.of(job.evaluation(), tally).toTree();
            if (request.perRow()) {
                report.put("per_row", rows.rows());
            }
            return report;
        }
    }

    /** Returns the {@code error} member that stands for bad input or usage. */
    public static Map<String, Object> error(AssayException cause) {
        OptionalLong row = cause instanceof BadInputException input && input.row() > 0
                ? OptionalLong.of(input.row())
                : OptionalLong.empty();
        Map<String, Object> error = new LinkedHashMap<>();
        error.put(
                "code",
                row.isPresent()
                        ? "bad-row"
                        : cause instanceof BadInputException
                                ? "bad-input"
                                : cause instanceof UsageException ? "bad-request" : "failed");
        error.put("message", String.valueOf(cause.getMessage()));
        if (row.isPresent()) {
            error.put("row", row.getAsLong());
        }
        return error;
    }
}
