package dev.assay.internal.spec;

import dev.assay.api.UsageException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * Keeps models in memory between runs. A model stays loaded while any scorer of it is open, so this takes over the scorers
 * that runs have finished with. Each run still opens its own, and so notices a model whose files have changed.
 */
public final class WarmModels implements AutoCloseable {
    private static final String MODEL = "model";
    private static final String LAYER = "layer";

    private final int capacity;

    // By signature, and guarded by this. Nothing is loaded or freed under the lock.
    private final Map<String, OpenMetric> preloaded = new LinkedHashMap<>();
    private final Map<String, OpenMetric> recent = new LinkedHashMap<>();
    private boolean closed;

    /** Besides the preloaded, it keeps all of the last run's scorers, and earlier ones up to {@code capacity}. */
    public WarmModels(int capacity) {
        this.capacity = capacity;
    }

    /** Keeps the metrics that have a model, and closes the others and those that they push out. */
    public void release(List<OpenMetric> metrics) {
        MetricSet.close(exchange(metrics));
    }

    /**
     * Loads a model for good, with the first metric that takes it.
     *
     * @return a spec that uses the model, unless the user would have to choose a layer
     * @throws UsageException if no metric takes it
     */
    public Optional<String> preload(Registry registry, String model, Host host) {
        Map<String, String> objections = new LinkedHashMap<>();
        for (Installed metric : registry.inDeclaredOrder()) {
            for (Spec spec : waysToLoad(metric, model)) {
                List<String> asked = new ArrayList<>();
                Consumer<String> noting = name -> {
                    asked.add(name);
                    host.modelCheck().accept(name);
                };
                Host watched =
                        new Host(host.threads(), host.progress(), noting, host.servesOthers(), host.checkpoint());
                try {
                    OpenMetric opened = MetricSet.open(registry, List.of(spec.text()), watched)
                            .metrics()
                            .get(0);
                    MetricSet.close(opened.hasModel() ? hold(opened) : List.of(opened));
                    if (opened.hasModel()) {
                        return spec.options().size() == 1 ? Optional.of(spec.text()) : Optional.empty();
                    }
                } catch (UsageException e) {
                    // Ignore the objection of a metric that never asked for the model, such as a judge.
                    if (!asked.isEmpty()) {
                        objections.put(spec.id(), String.valueOf(e.getMessage()));
                    }
                }
            }
        }
        throw new UsageException(
                objections.isEmpty()
                        ? "no installed metric loads models. Use a build that has assay-models."
                        : String.join(" ", objections.values()));
    }

    @Override
    public void close() {
        List<OpenMetric> all = new ArrayList<>();
        synchronized (this) {
            closed = true;
            all.addAll(preloaded.values());
            all.addAll(recent.values());
            preloaded.clear();
            recent.clear();
        }
        MetricSet.close(all);
    }

    /** Returns what is not kept. */
    private synchronized List<OpenMetric> exchange(List<OpenMetric> metrics) {
        List<OpenMetric> unwanted = new ArrayList<>();
        int kept = 0;
        for (OpenMetric metric : metrics) {
            if (closed || !metric.hasModel() || preloaded.containsKey(metric.signature())) {
                unwanted.add(metric);
            } else {
                Optional.ofNullable(recent.remove(metric.signature())).ifPresent(unwanted::add);
                recent.put(metric.signature(), metric);
                kept++;
            }
        }
        for (Iterator<OpenMetric> oldest = recent.values().iterator();
                kept > 0 && recent.size() > Math.max(capacity, kept); ) {
            unwanted.add(oldest.next());
            oldest.remove();
        }
        return unwanted;
    }

    /** Returns what is not kept. */
    private synchronized List<OpenMetric> hold(OpenMetric metric) {
        return closed || preloaded.putIfAbsent(metric.signature(), metric) != null ? List.of(metric) : List.of();
    }

    /** Where a metric knows no layer for a model, the lowest one still fetches and checks all the model's files. */
    private static List<Spec> waysToLoad(Installed metric, String model) {
        List<Spec> specs = new ArrayList<>();
        if (metric.hasOption(MODEL)) {
            specs.add(new Spec(metric.descriptor().id(), Map.of(MODEL, model)));
            if (metric.hasOption(LAYER)) {
                specs.add(new Spec(metric.descriptor().id(), Map.of(MODEL, model, LAYER, "0")));
            }
        }
        return specs;
    }
}
