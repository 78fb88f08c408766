package dev.assay.lambda;

import dev.assay.Engine;
import dev.assay.Evaluator;
import dev.assay.Format;
import dev.assay.Input;
import dev.assay.Report;
import dev.assay.Request;
import dev.assay.RowListener;
import dev.assay.api.AssayException;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Scores a whole upload in one call, from stream to stream. */
final class UploadScorer {
    private final Storage storage;
    private final Engine engine;
    private final Publisher publisher;
    private final long fanOutBytes;

    UploadScorer(Storage storage, Engine engine, Publisher publisher, long fanOutBytes) {
        this.storage = storage;
        this.engine = engine;
        this.publisher = publisher;
        this.fanOutBytes = fanOutBytes;
    }

    /** Publishes the report, and returns it. */
    Map<String, @Nullable Object> score(Order order, Invocation invocation) throws IOException {
        UploadSource source = new UploadSource(storage, order);
        try (Evaluator evaluator =
                        engine.open(order.request(invocation.deadline()).build());
                ObjectWriter rows = storage.create(order.rows(), Publisher.ROWS_TYPE)) {
            Report report = evaluator.score(Input.of(source), RowListener.writing(rows, Format.JSON));
            source.requireUnbroken();
            rows.commit();
            return publisher.publish(order, report, invocation.log());
        } catch (AssayException e) {
            source.requireUnbroken();
            throw e;
        }
    }

    boolean needsModelFunction(Order order) {
        return engine.mayNeedModel(Request.fromMap(order.members()));
    }

    boolean isWorthSplitting(Order order) {
        if (order.size() <= fanOutBytes) {
            return false;
        }
        // With no metrics, this loads no model.
        try (Evaluator evaluator = engine.open(
                Request.fromMap(order.members()).toBuilder().metrics().build())) {
            return evaluator.canSplit(Input.of(new UploadSource(storage, order)));
        }
    }

    /** Returns the order's metrics, or else those that suit the file's first rows, once they are known to open. */
    List<String> settleMetrics(Order order, Deadline deadline) {
        try (Evaluator evaluator = engine.open(order.request(deadline).build())) {
            return evaluator.metricsFor(Input.of(new UploadSource(storage, order)));
        }
    }
}
