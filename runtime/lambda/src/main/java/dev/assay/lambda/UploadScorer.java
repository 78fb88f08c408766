package dev.assay.lambda;

import dev.assay.api.AssayException;
import dev.assay.internal.formats.FileFormats;
import dev.assay.internal.report.JsonRowWriter;
import dev.assay.internal.rows.ByteSource;
import dev.assay.internal.rows.PeekedRows;
import dev.assay.internal.rows.RowSource;
import dev.assay.internal.run.DefaultMetrics;
import dev.assay.internal.run.Job;
import dev.assay.internal.run.Tally;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/** Scores a whole upload in one call, from stream to stream. */
final class UploadScorer {
    private final Storage storage;
    private final Metrics metrics;
    private final Publisher publisher;
    private final long fanOutBytes;

    UploadScorer(Storage storage, Metrics metrics, Publisher publisher, long fanOutBytes) {
        this.storage = storage;
        this.metrics = metrics;
        this.publisher = publisher;
        this.fanOutBytes = fanOutBytes;
    }

    /** Publishes the report, and returns it. */
    Map<String, Object> score(Order order, Invocation invocation) throws IOException {
        UploadSource source = new UploadSource(storage, order);
        RowSource input = new FileFormats().rows(source, order.readOptions());
        try (source;
                Job job = metrics.open(order.specs(), input, order.settings(), invocation.deadline());
                ObjectWriter rows = storage.create(order.rows(), Publisher.ROWS_TYPE)) {
            Tally tally = job.score(List.of(new JsonRowWriter(job.evaluation().vector(), rows)));
            source.requireUnbroken();
            rows.commit();
            return publisher.publish(order, job.evaluation(), tally, invocation.log());
        } catch (AssayException e) {
            source.requireUnbroken();
            throw e;
        }
    }

    boolean needsModelFunction(Order order) {
        return metrics.belongToModelFunction(order.specs());
    }

    boolean isWorthSplitting(Order order) throws IOException {
        try (ByteSource source = new UploadSource(storage, order)) {
            return order.size() > fanOutBytes && new FileFormats().splitsAtLineEnds(source, order.readOptions());
        }
    }

    /** Returns the order's metrics, or else those that suit the file's first rows, once they are known to open. */
    List<String> settleMetrics(Order order, Deadline deadline) throws IOException {
        try (ByteSource source = new UploadSource(storage, order);
                PeekedRows input = new PeekedRows(new FileFormats().rows(source, order.readOptions()))) {
            List<String> specs =
                    order.specs().isEmpty() ? DefaultMetrics.choose(input, order.settings()) : order.specs();
            metrics.open(specs, input, order.settings(), deadline).close();
            return specs;
        }
    }
}
