package dev.assay.lambda;

import dev.assay.Engine;
import dev.assay.Evaluator;
import dev.assay.Format;
import dev.assay.Input;
import dev.assay.Report;
import dev.assay.RowListener;
import dev.assay.api.UsageException;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Scores a whole order in one call, from stream to stream. */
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

    /** Publishes the report, or the comparison with a baseline, and returns it. */
    Map<String, @Nullable Object> score(Order order, Invocation invocation) throws IOException {
        Downloads downloads = new Downloads(storage);
        List<Input> systems = order.companions().around(List.of(downloads.input(order.input())), downloads);
        try (Evaluator evaluator =
                engine.open(order.request(invocation.deadline()).build())) {
            if (systems.size() > 1) {
                return publisher.publish(order, downloads.unbroken(() -> evaluator.compare(systems)), invocation);
            }
            try (ObjectWriter rows = storage.create(order.rows(), Publisher.ROWS_TYPE)) {
                Report report = downloads.unbroken(
                        () -> evaluator.score(systems.get(0), RowListener.writing(rows, Format.JSON)));
                rows.commit();
                return publisher.publish(order, report, invocation);
            }
        }
    }

    /** Whether this function refuses the request. The model function has more metrics, so it may accept it. */
    boolean needsModelFunction(Order order) {
        try {
            engine.open(order.request()).close();
            return false;
        } catch (UsageException e) {
            return true;
        }
    }

    /** A join or a comparison pairs rows that may lie anywhere in their files, so it is never split. */
    boolean isWorthSplitting(Order order) throws IOException {
        List<StoredFile> files = order.input().files();
        if (!order.companions().isEmpty()
                || (order.input().size() <= fanOutBytes && files.size() <= 2 * Plan.FILES_IN_A_RANGE)) {
            return false;
        }
        return files.size() > 1 || cut(order).size() > 1;
    }

    List<Plan.Range> cut(Order order) throws IOException {
        Downloads downloads = new Downloads(storage);
        // With no metrics, this loads no model.
        try (Evaluator evaluator =
                engine.open(order.request().toBuilder().metrics().build())) {
            return downloads.unbroken(() -> Plan.cut(
                    order.input().files(),
                    step(order),
                    file -> evaluator
                            .split(downloads.source(file, file.size()), step(order))
                            .size()));
        }
    }

    /** Returns about how many bytes a range has. */
    long step(Order order) {
        return Plan.step(order.input(), (fanOutBytes + 1) / 2);
    }
}
