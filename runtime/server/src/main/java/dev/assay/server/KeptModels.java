package dev.assay.server;

import dev.assay.api.Progress;
import dev.assay.api.UsageException;
import dev.assay.internal.spec.AllowedModels;
import dev.assay.internal.spec.Host;
import dev.assay.internal.spec.Installed;
import dev.assay.internal.spec.MetricSet;
import dev.assay.internal.spec.Registry;
import dev.assay.internal.spec.Spec;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * Keeps models in memory between requests. A model stays loaded while any scorer of it is open, so this holds one open
 * for each allowed model, and for the specs used last, since another layer or revision is another model in memory.
 */
final class KeptModels {
    private static final String MODEL = "model";
    private static final String LAYER = "layer";

    private final Registry registry;
    private final AllowedModels allowed;
    private final int threads;

    // Guarded by this.
    private final Map<String, MetricSet> preloaded = new LinkedHashMap<>();
    private final Map<String, MetricSet> recent = new LinkedHashMap<>(16, 0.75f, true);

    KeptModels(Registry registry, AllowedModels allowed, int threads) {
        this.registry = registry;
        this.allowed = allowed;
        this.threads = threads;
    }

    /**
     * Loads a model for good, with the first metric that takes it.
     *
     * @throws UsageException if none does
     */
    void preload(String model) {
        Map<String, String> objections = new LinkedHashMap<>();
        for (Installed metric : registry.all()) {
            for (String spec : waysToLoad(metric, model)) {
                try {
                    Optional<MetricSet> opened = openIfItLoadsAModel(spec);
                    if (opened.isPresent()) {
                        hold(spec, opened.get());
                        return;
                    }
                } catch (UsageException e) {
                    objections.put(metric.descriptor().id(), String.valueOf(e.getMessage()));
                }
            }
        }
        throw new UsageException(
                objections.isEmpty()
                        ? "no installed metric loads models. Build the server with -Dmodels."
                        : String.join(" ", objections.values()));
    }

    /** Returns a spec for each model that is loaded for good and needs no other option. */
    synchronized List<String> specs() {
        return preloaded.keySet().stream()
                .filter(spec -> Spec.parse(List.of(spec)).get(0).options().size() == 1)
                .toList();
    }

    /** Loads the models that a request's specs need, and keeps them for the requests after it. */
    void keep(List<String> specs) {
        if (allowed.names().isEmpty()) {
            return;
        }
        for (Spec spec : Spec.parse(specs)) {
            if (registry.lookUp(spec.id()).stream().anyMatch(metric -> metric.hasOption(MODEL))) {
                String text = write(spec.id(), spec.options());
                if (!touch(text)) {
                    openIfItLoadsAModel(text)
                            .flatMap(opened -> remember(text, opened))
                            .ifPresent(MetricSet::close);
                }
            }
        }
    }

    private synchronized void hold(String spec, MetricSet opened) {
        preloaded.put(spec, opened);
    }

    private synchronized boolean touch(String spec) {
        return preloaded.containsKey(spec) || recent.get(spec) != null;
    }

    /** Returns what is no longer kept. */
    private synchronized Optional<MetricSet> remember(String spec, MetricSet opened) {
        MetricSet twin = recent.put(spec, opened);
        if (recent.size() <= allowed.names().size()) {
            return Optional.ofNullable(twin);
        }
        Iterator<MetricSet> oldestFirst = recent.values().iterator();
        MetricSet oldest = oldestFirst.next();
        oldestFirst.remove();
        return Optional.of(oldest);
    }

    private Optional<MetricSet> openIfItLoadsAModel(String spec) {
        AtomicBoolean asked = new AtomicBoolean();
        Host host = new Host(threads, Progress.NONE, allowed.andThen(model -> asked.set(true)), () -> {});
        MetricSet opened = MetricSet.open(registry, List.of(spec), host);
        if (asked.get()) {
            return Optional.of(opened);
        }
        opened.close();
        return Optional.empty();
    }

    /** Where a metric knows no layer for a model, the lowest one still fetches and checks all the model's files. */
    private static List<String> waysToLoad(Installed metric, String model) {
        List<String> specs = new ArrayList<>();
        if (metric.hasOption(MODEL)) {
            specs.add(write(metric.descriptor().id(), Map.of(MODEL, model)));
            if (metric.hasOption(LAYER)) {
                specs.add(write(metric.descriptor().id(), Map.of(MODEL, model, LAYER, "0")));
            }
        }
        return specs;
    }

    /** Specs that differ only in their order or their {@code as} name get the same text. */
    private static String write(String id, Map<String, String> options) {
        Map<String, String> sorted = new TreeMap<>(options);
        sorted.remove("as");
        return new Spec(id, sorted).text();
    }
}
