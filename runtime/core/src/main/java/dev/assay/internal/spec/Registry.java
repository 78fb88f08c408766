package dev.assay.internal.spec;

import dev.assay.api.Descriptor;
import dev.assay.api.EnvironmentException;
import dev.assay.api.Metric;
import dev.assay.api.MetricFamily;
import dev.assay.api.TokenizerProvider;
import dev.assay.api.UsageException;
import dev.assay.internal.fields.Nearest;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.TreeMap;
import java.util.TreeSet;

/** The installed metrics, by id in any letter case. */
public final class Registry implements Closeable {
    final List<TokenizerProvider> pluginTokenizers = new ArrayList<>();
    private final List<PluginLoader> plugins = new ArrayList<>();
    private final Map<String, Installed> byId = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private final Map<String, List<Installed>> byPackage = new TreeMap<>();
    private final Map<String, List<String>> shorthands = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private final Map<String, Class<?>> providers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

    private Registry() {}

    /** Finds the metrics on the class path and the plugins in some folders, and adds some metrics that need no finding. */
    public static Registry load(List<Path> pluginFolders, List<Metric> more) {
        Registry registry = new Registry();
        ClassLoader context = Thread.currentThread().getContextClassLoader();
        ClassLoader loader = context == null ? Registry.class.getClassLoader() : context;
        registry.discover(FirstList.ifComplete(loader), "a metric on the class path");
        more.forEach(registry::add);
        if (!pluginFolders.isEmpty()) {
            registry.plugins.addAll(PluginFolders.open(pluginFolders));
            registry.plugins.forEach(registry::addPlugin);
        }
        if (registry.byId.isEmpty()) {
            throw new EnvironmentException(
                    "no metrics were found. Put the metric jars (dev.assay:assay-metrics) on the class path.");
        }
        return registry;
    }

    /** Lets go of the plugins' jars. */
    @Override
    public void close() throws IOException {
        for (PluginLoader plugin : plugins) {
            plugin.close();
        }
    }

    public Collection<Installed> all() {
        return Collections.unmodifiableCollection(byId.values());
    }

    /** Returns the metrics by package, and within one as its jar lists them, which puts the main metric first. */
    List<Installed> inDeclaredOrder() {
        return byPackage.values().stream().flatMap(List::stream).toList();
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
                        + Nearest.suggestion(member, providers.keySet()) + " The metrics are "
                        + String.join(", ", new TreeSet<>(providers.keySet())) + ".");
            }
            found.add(installed);
        }
        return found;
    }

    private void addPlugin(PluginLoader plugin) {
        int before = byId.size() + pluginTokenizers.size();
        plugin.confine(Runnable.class, () -> discover(plugin, "the plugin " + plugin.jar()))
                .run();
        if (byId.size() + pluginTokenizers.size() == before) {
            throw new EnvironmentException("the plugin " + plugin.jar()
                    + " lists no metric in META-INF/services. Add the name of its class there.");
        }
    }

    private void discover(ClassLoader loader, String what) {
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
                    shorthands.put(shorthand.getKey(), List.copyOf(shorthand.getValue()));
                }
            }
            // Those on the class path are found only when a spec names one.
            if (loader instanceof PluginLoader plugin) {
                for (TokenizerProvider tokenizer : ServiceLoader.load(TokenizerProvider.class, plugin)) {
                    pluginTokenizers.add(plugin.confine(TokenizerProvider.class, tokenizer));
                }
            }
        } catch (EnvironmentException e) {
            throw e;
        } catch (Exception | Error e) {
            throw new EnvironmentException(what + " could not be loaded: " + Installed.explain(e), e);
        }
    }

    private void add(Metric metric) {
        Class<?> type = metric.getClass();
        Descriptor descriptor = metric.describe();
        if (descriptor.apiLevel() > Metric.API_LEVEL) {
            throw new EnvironmentException("the metric " + descriptor.id() + " (" + placeOf(type)
                    + ") needs API level " + descriptor.apiLevel() + ", but " + placeOf(Metric.class) + " has level "
                    + Metric.API_LEVEL + ". Upgrade Assay.");
        }
        claim(descriptor.id(), type);
        Metric confined =
                type.getClassLoader() instanceof PluginLoader plugin ? plugin.confine(Metric.class, metric) : metric;
        Installed installed = new Installed(confined, descriptor, Installed.originOf(type));
        byId.put(descriptor.id(), installed);
        byPackage
                .computeIfAbsent(type.getPackageName(), unused -> new ArrayList<>())
                .add(installed);
    }

    private void claim(String id, Class<?> provider) {
        Class<?> earlier = providers.put(id, provider);
        if (earlier != null) {
            throw new EnvironmentException("both " + placeOf(earlier) + " and " + placeOf(provider)
                    + " provide the metric " + id + ". Remove one of them.");
        }
    }

    /** Gives a plugin's whole path, since two folders may hold jars of one name. */
    private static String placeOf(Class<?> type) {
        return type.getClassLoader() instanceof PluginLoader plugin
                ? plugin.jar().toString()
                : Installed.originOf(type);
    }
}
