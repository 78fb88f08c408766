package dev.assay.lambda;

import dev.assay.api.Progress;
import dev.assay.api.UsageException;
import dev.assay.internal.report.InlineScoring;
import dev.assay.internal.rows.RowSource;
import dev.assay.internal.run.Job;
import dev.assay.internal.run.Request;
import dev.assay.internal.run.Settings;
import dev.assay.internal.spec.AllowedModels;
import dev.assay.internal.spec.Host;
import dev.assay.internal.spec.MetricSet;
import dev.assay.internal.spec.Registry;
import dev.assay.internal.spec.Spec;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The metrics that this function has, and the model that it keeps loaded between calls. */
final class Metrics {
    private final Registry registry;
    private final AllowedModels allowed;
    private List<String> warmSpecs = List.of();
    private @Nullable MetricSet warm;

    Metrics(Registry registry, AllowedModels allowed) {
        this.registry = registry;
        this.allowed = allowed;
    }

    Map<String, Object> scoreInline(Request request, Deadline deadline) throws IOException {
        keepModelsLoaded(request.metrics());
        return InlineScoring.score(registry, request, host(allowed, deadline::check));
    }

    Job open(List<String> specs, RowSource input, Settings settings, Deadline deadline) throws IOException {
        keepModelsLoaded(specs);
        return Job.open(registry, specs, input, settings, host(allowed, deadline::check));
    }

    /** Whether the specs are for the model function. It also judges an unknown id, as only it has every metric. */
    boolean belongToModelFunction(List<String> specs) {
        for (Spec spec : Spec.parse(specs)) {
            if (spec.options().containsKey("model") || !isInstalled(spec.id())) {
                return true;
            }
        }
        return needModel(specs);
    }

    private boolean isInstalled(String id) {
        try {
            return !registry.lookUp(id).isEmpty();
        } catch (UsageException unknown) {
            return false;
        }
    }

    /** A metric asks leave before it reads a model, so refusing shows the need and loads nothing. */
    private boolean needModel(List<String> specs) {
        List<String> asked = new ArrayList<>();
        Consumer<String> refuse = model -> {
            asked.add(model);
            throw new UsageException("not now");
        };
        try {
            MetricSet.open(registry, specs, host(refuse, () -> {})).close();
            return false;
        } catch (UsageException e) {
            return !asked.isEmpty();
        }
    }

    /** Open metrics share a model, and the last to close frees it. So one set stays open, until others need a model. */
    private void keepModelsLoaded(List<String> specs) {
        if (allowed.names().isEmpty() || specs.equals(warmSpecs) || !needModel(specs)) {
            return;
        }
        MetricSet earlier = warm;
        warm = MetricSet.open(registry, specs, host(allowed, () -> {}));
        warmSpecs = specs;
        if (earlier != null) {
            earlier.close();
        }
    }

    private static Host host(Consumer<String> modelCheck, Runnable checkpoint) {
        return new Host(Runtime.getRuntime().availableProcessors(), Progress.NONE, modelCheck, checkpoint);
    }
}
