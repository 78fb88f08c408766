package dev.assay;

import dev.assay.internal.rows.PeekedRows;
import dev.assay.internal.run.DefaultMetrics;
import dev.assay.internal.spec.Host;
import dev.assay.internal.spec.MetricSet;
import dev.assay.internal.spec.OpenMetric;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** An evaluator's metrics: those that its request names, or else each set that some input's rows called for. */
final class OpenMetrics {
    /** A run's claim on the metrics. */
    interface Hold extends AutoCloseable {
        @Override
        void close();
    }

    private final Engine engine;
    private final Request request;
    private final Host host;

    // Guarded by this.
    private final Map<List<String>, MetricSet> bySpecs = new HashMap<>();
    private int runs;
    private boolean closed;

    OpenMetrics(Engine engine, Request request, Host host) {
        this.engine = engine;
        this.request = request;
        this.host = host;
        of(request.metrics());
    }

    List<String> specsFor(PeekedRows rows) throws IOException {
        return request.metrics().isEmpty() ? DefaultMetrics.choose(rows, request.columns()) : request.metrics();
    }

    List<OpenMetric> suiting(PeekedRows rows) throws IOException {
        return of(specsFor(rows));
    }

    synchronized List<OpenMetric> of(List<String> specs) {
        MetricSet set = bySpecs.get(specs);
        if (set == null && !specs.isEmpty()) {
            set = MetricSet.open(engine.registry, specs, host, request.columns(), request.ownFields());
            bySpecs.put(specs, set);
        }
        return set == null ? List.of() : set.metrics();
    }

    /** A scorer that was closed during a run could take the process down, if it has native code. */
    synchronized Hold hold() {
        if (closed) {
            throw new IllegalStateException("the evaluator is closed");
        }
        runs++;
        return () -> end(1, false);
    }

    void close() {
        end(0, true);
    }

    private void end(int endedRuns, boolean closing) {
        List<OpenMetric> finished = new ArrayList<>();
        synchronized (this) {
            runs -= endedRuns;
            closed |= closing;
            if (!closed || runs > 0) {
                return;
            }
            bySpecs.values().forEach(set -> finished.addAll(set.metrics()));
            bySpecs.clear();
        }
        engine.warmModels.release(finished);
    }
}
