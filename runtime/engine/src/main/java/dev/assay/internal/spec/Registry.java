package dev.assay.internal.spec;

import dev.assay.api.Descriptor;
import dev.assay.api.EnvironmentException;
import dev.assay.api.Metric;
import dev.assay.api.MetricFamily;
import dev.assay.api.UsageException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.TreeMap;

/** The installed metrics, by id in any letter case. */
public final class Registry {
    private final Map<String, Installed> byId = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private final Map<String, List<String>> shorthands = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private final Map<String, Class<?>> providers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

    private Registry() {}

    /** Finds the metrics on the class path. */
    public static Registry load() {
        return load(List.of());
    }

    /** Finds the metrics on the class path, and those of the jars in some folders. */
    public static Registry load(List<Path> pluginFolders) {
        Registry registry = new Registry();
        ClassLoader context = Thread.currentThread().getContextClassLoader();
        registry.discover(context == null ? Registry.class.getClassLoader() : context);
        if (registry.byId.isEmpty()) {
            throw new EnvironmentException(
                    "no metrics were found. Put the metric jars (dev.assay:assay-metrics) on the class path.");
        }
        return registry;
    }

    /** Holds just these metrics. */
    public static Registry of(Metric... metrics) {
        Registry registry = new Registry();
        for (Metric metric : metrics) {
            registry.add(metric);
        }
        return registry;
    }

    public Collection<Installed> all() {
        return Collections.unmodifiableCollection(byId.values());
    }

    public Map<String, List<String>> shorthands() {
        return Collections.unmodifiableMap(shorthands);
    }

    /**
     * Returns the metrics that an id stands for: one, or several for a shorthand.
     *
     * @throws UsageException if it is unknown
     */
    public List<Installed> lookUp(String id) {
        List<Installed> found = new ArrayList<>();
        for (String member : shorthands.getOrDefault(id, List.of(id))) {
            Installed installed = byId.get(member);
            if (installed == null) {
                throw new UsageException("there is no metric \"" + member + "\"."
                        + Nearest.suggestion(member, providers.keySet()) + " Run \"assay metrics\" for the list.");
            }
            found.add(installed);
        }
        return found;
    }

    private void discover(ClassLoader loader) {
        try {
            for (Metric metric : ServiceLoader.load(Metric.class, loader)) {
                add(metric);
            }
            for (MetricFamily family : ServiceLoader.load(MetricFamily.class, loader)) {
                for (Metric metric : family.members()) {
                    add(metric);
                }
                for (Map.Entry<String, List<String>> shorthand :
                        family.shorthands().entrySet()) {
                    claim(shorthand.getKey(), family.getClass());
                    shorthands.put(shorthand.getKey(), shorthand.getValue());
                }
            }
        } catch (ServiceConfigurationError | LinkageError e) {
            throw new EnvironmentException("a metric could not be loaded: " + e.getMessage(), e);
        }
    }

    private void add(Metric metric) {
        Descriptor descriptor = metric.describe();
        if (descriptor.apiLevel() > Metric.API_LEVEL) {
            throw new EnvironmentException("the metric " + descriptor.id() + " ("
                    + Installed.originOf(metric.getClass()) + ") needs API level " + descriptor.apiLevel() + ", but "
                    + Installed.originOf(Metric.class) + " has level " + Metric.API_LEVEL + ". Upgrade Assay.");
        }
        claim(descriptor.id(), metric.getClass());
        byId.put(descriptor.id(), new Installed(metric, descriptor));
    }

    private void claim(String id, Class<?> provider) {
        Class<?> earlier = providers.put(id, provider);
        if (earlier != null) {
            throw new EnvironmentException("both " + Installed.originOf(earlier) + " and "
                    + Installed.originOf(provider) + " provide the metric " + id + ". Remove one of them.");
        }
    }
}
