package dev.assay;

import dev.assay.api.Message;
import dev.assay.api.UsageException;
import dev.assay.internal.rows.PeekedRows;
import dev.assay.internal.run.DefaultMetrics;
import dev.assay.internal.run.FirstRows;
import dev.assay.internal.run.Workspace;
import dev.assay.internal.spec.Host;
import dev.assay.internal.spec.MetricSet;
import dev.assay.internal.spec.OpenMetric;
import dev.assay.internal.spec.Rivals;
import dev.assay.spi.format.Chunk;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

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
    private final @Nullable Survey survey;
    private final Workspace.Pool workspaces;

    // Guarded by this.
    private final Map<List<String>, MetricSet> bySpecs = new HashMap<>();
    private int runs;
    private boolean closed;

    OpenMetrics(Engine engine, Request request, Host host, @Nullable Survey survey, Workspace.Pool workspaces) {
        this.survey = survey;
        this.workspaces = workspaces;
        this.engine = engine;
        this.request = request;
        this.host = host;
        requested();
    }

    List<String> specsFor(PeekedRows rows) throws IOException {
        if (!request.models().isEmpty()) {
            throw new UsageException(Message.of(
                    Message.setting("models"),
                    " is for comparing or ranking. To score with one model, name it as in perplexity:model=gpt2."));
        }
        return request.metrics().isEmpty() ? DefaultMetrics.choose(rows, request.columns()) : request.metrics();
    }

    /** Returns the metrics for an input, with the options that its first rows or the survey of all parts call for. */
    List<OpenMetric> suiting(PeekedRows rows, int systems) throws IOException {
        MetricSet set = setOf(specsFor(rows));
        if (survey != null && systems == 1) {
            return set.with(metric -> survey.counts().options(metric.key()));
        }
        for (OpenMetric metric : set.metrics()) {
            if (set.needsPreview() && metric.scorer().prepass().isPresent()) {
                // Once its first rows are read, it is too late to keep a pipe for the second pass.
                rows.keepForRereading();
            }
        }
        return with(set, optionsFor(rows, systems));
    }

    /** Returns the request's metrics, with the options that some rows call for. */
    List<OpenMetric> suiting(@Nullable Chunk rows) {
        MetricSet set = setOf(request.metrics());
        if (survey != null) {
            return set.with(metric -> survey.counts().options(metric.key()));
        }
        return set.needsPreview()
                ? with(set, FirstRows.options(set.metrics(), rows, request.extraction(), workspaces))
                : set.metrics();
    }

    /** Returns the options that an input's first rows call for, by metric key. */
    Map<String, Map<String, String>> optionsFor(PeekedRows rows, int systems) throws IOException {
        MetricSet set = setOf(specsFor(rows));
        if (!set.needsPreview()) {
            return Map.of();
        }
        return FirstRows.options(set.metrics(), rows.first(systems), request.extraction(), workspaces);
    }

    /** Returns the metrics that a partial result was scored with, as far as the request leaves that open. */
    List<OpenMetric> asStored(List<String> signatures) {
        return setOf(request.metrics().isEmpty() ? signatures : request.metrics())
                .asStored(signatures);
    }

    /** Returns the request's metrics, with the first model if models are its systems. */
    List<OpenMetric> requested() {
        return request.models().isEmpty()
                ? of(request.metrics())
                : withModel(request.models().values().iterator().next());
    }

    /** Returns the metrics of each of some models, the first of which is the baseline. */
    List<List<OpenMetric>> ofModels(Collection<String> models) {
        return models.stream()
                .map(model -> Rivals.against(requested(), withModel(model)))
                .toList();
    }

    private List<OpenMetric> withModel(String model) {
        return of(Rivals.specs(engine.registry, request.metrics(), model));
    }

    List<OpenMetric> of(List<String> specs) {
        return specs.isEmpty() ? List.of() : setOf(specs).metrics();
    }

    private static List<OpenMetric> with(MetricSet set, Map<String, Map<String, String>> options) {
        return options.isEmpty() ? set.metrics() : set.with(metric -> options.getOrDefault(metric.key(), Map.of()));
    }

    private synchronized MetricSet setOf(List<String> specs) {
        MetricSet set = bySpecs.get(specs);
        if (set == null) {
            set = MetricSet.open(engine.registry, specs, host, request.columns(), request.ownFields());
            bySpecs.put(specs, set);
        }
        return set;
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
            bySpecs.values().forEach(set -> finished.addAll(set.opened()));
            bySpecs.clear();
        }
        engine.warmModels.release(finished);
    }
}
