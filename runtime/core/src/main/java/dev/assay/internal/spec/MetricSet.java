package dev.assay.internal.spec;

import dev.assay.api.AssayException;
import dev.assay.api.Message;
import dev.assay.api.Option;
import dev.assay.api.Scorer;
import dev.assay.api.UsageException;
import dev.assay.internal.fields.ChosenColumns;
import dev.assay.internal.samples.Reduction;
import dev.assay.internal.samples.SampledMetric;
import dev.assay.internal.samples.SampledScorer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/** The open metrics of a run. They may serve many runs, also at once, until they are closed. */
public final class MetricSet implements AutoCloseable {
    private static final int MOST_METRICS = 200;

    private final List<OpenMetric> metrics = new ArrayList<>();
    private final Map<String, ParsedSetup> setups = new HashMap<>();

    /** The metrics that were opened again, by key and by the options that were settled. */
    private final Map<List<?>, OpenMetric> variants = new ConcurrentHashMap<>();

    private MetricSet() {}

    public static MetricSet open(Registry registry, List<String> specs, Host host) {
        return open(registry, specs, host, Map.of(), List.of());
    }

    /**
     * Checks every spec and column before it opens any metric, so that a typing error does not wait for a model to load.
     *
     * @param columns for a field, the column that the user named
     * @param otherFields the fields that are read by something other than a metric
     */
    public static MetricSet open(
            Registry registry, List<String> specs, Host host, Map<String, String> columns, List<String> otherFields) {
        Collection<ParsedSetup> setups = parse(registry, specs, host);
        if (!columns.isEmpty()) {
            ChosenColumns.check(
                    columns,
                    otherFields,
                    setups.stream().map(setup -> setup.installed().descriptor()).toList());
        }
        MetricSet set = new MetricSet();
        try {
            for (ParsedSetup setup : setups) {
                set.metrics.add(open(setup));
                set.setups.put(setup.key(), setup);
            }
            set.checkColumnsDiffer();
            return set;
        } catch (RuntimeException e) {
            try (set) {
                throw e;
            }
        }
    }

    public List<OpenMetric> metrics() {
        return Collections.unmodifiableList(metrics);
    }

    /** Returns the metrics, each with the values that a function gives for options that its spec left out. */
    public List<OpenMetric> with(Function<OpenMetric, Map<String, String>> settled) {
        List<OpenMetric> chosen = new ArrayList<>();
        for (OpenMetric metric : metrics) {
            Map<String, String> options = settled.apply(metric);
            chosen.add(
                    options.isEmpty()
                            ? metric
                            : variants.computeIfAbsent(
                                    List.of(metric.key(), options),
                                    unused -> open(setupOf(metric).with(options))));
        }
        return chosen;
    }

    /** Returns the metrics with the defaults that a partial result was scored with. Its signatures have their keys. */
    public List<OpenMetric> asStored(List<String> signatures) {
        List<Spec> stored = Spec.parse(signatures);
        return with(metric -> stored.stream()
                .filter(spec -> spec.id().equals(metric.descriptor().id())
                        && metric.key().equals(spec.options().get("as")))
                .findFirst()
                .map(setupOf(metric)::defaultsIn)
                .orElse(Map.of()));
    }

    /** Returns whether some metric must see a run's first rows. */
    public boolean needsPreview() {
        for (OpenMetric metric : metrics) {
            if (metric.scorer().preview().isPresent()) {
                return true;
            }
        }
        return false;
    }

    /** Returns every scorer that this set has opened. */
    public List<OpenMetric> opened() {
        List<OpenMetric> all = new ArrayList<>(metrics);
        all.addAll(variants.values());
        return all;
    }

    private ParsedSetup setupOf(OpenMetric metric) {
        return Objects.requireNonNull(setups.get(metric.key()));
    }

    @Override
    public void close() {
        close(opened());
    }

    static void close(List<OpenMetric> metrics) {
        Closing.all(metrics, metric -> {
            try {
                metric.scorer().close();
            } catch (RuntimeException | LinkageError | AssertionError e) {
                throw metric.installed().failure("to close", e);
            }
        });
    }

    private static Collection<ParsedSetup> parse(Registry registry, List<String> specs, Host host) {
        Map<String, ParsedSetup> byKey = new LinkedHashMap<>();
        for (Spec spec : Spec.parse(specs)) {
            List<Installed> members = registry.lookUp(spec.id());
            if (members.size() > 1 && spec.options().containsKey("as")) {
                throw new UsageException(spec.id()
                        + " stands for several metrics, which cannot share one name. Give as= to each of them.");
            }
            for (Installed member : members) {
                ParsedSetup setup = parse(member, optionsFor(member, members, spec), host, registry);
                if (byKey.put(setup.key(), setup) != null) {
                    throw new UsageException(
                            "two metrics would be reported as \"" + setup.key() + "\". Name one of them with as=NAME.");
                }
            }
        }
        if (byKey.size() > MOST_METRICS) {
            throw new UsageException("the limit is " + MOST_METRICS + " metrics in one run. Split the run.");
        }
        return byKey.values();
    }

    private static ParsedSetup parse(Installed member, Map<String, String> options, Host host, Registry registry) {
        try {
            ParsedSetup setup = new ParsedSetup(member, options, host, registry.pluginTokenizers);
            setup.checkKey();
            return setup;
        } catch (UsageException e) {
            throw new UsageException(Message.of(member.descriptor().id(), ": ", e.message()));
        }
    }

    /** An option that only some members of a shorthand have goes to those. */
    private static Map<String, String> optionsFor(Installed member, List<Installed> members, Spec spec) {
        Map<String, String> options = new LinkedHashMap<>(spec.options());
        for (Installed other : members) {
            for (Option<?> option : other.descriptor().options()) {
                if (!member.hasOption(option.name())) {
                    options.remove(option.name());
                }
            }
        }
        return options;
    }

    private static OpenMetric open(ParsedSetup setup) {
        Installed installed = setup.installed();
        try {
            Reduction reduction = setup.reduction();
            SampledMetric sampled = reduction == null ? null : new SampledMetric(installed.descriptor(), reduction);
            Scorer scorer = installed.metric().open(setup);
            if (sampled != null) {
                scorer = new SampledScorer(sampled, scorer, setup.signature(false));
                installed = new Installed(installed.metric(), sampled.descriptor(), installed.origin());
            }
            return new OpenMetric(
                    setup.key(), setup.signature(true), installed, scorer, scorer.layout(), setup.askedForModel());
        } catch (UsageException e) {
            throw new UsageException(Message.of(installed.descriptor().id(), ": ", e.message()));
        } catch (AssayException e) {
            throw e;
        } catch (RuntimeException | LinkageError | AssertionError e) {
            throw installed.failure("to open", e);
        }
    }

    private void checkColumnsDiffer() {
        for (OpenMetric metric : metrics) {
            for (OpenMetric other : metrics) {
                // The first name is the key itself, and the rest are the values'.
                if (other.figureNames().indexOf(metric.key()) > 0
                        || other.textNames().contains(metric.key())) {
                    throw new UsageException("as=" + metric.key() + " is also the name of a value of " + other.key()
                            + ". Choose another.");
                }
            }
        }
    }
}
