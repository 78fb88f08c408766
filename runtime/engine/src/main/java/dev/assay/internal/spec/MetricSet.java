package dev.assay.internal.spec;

import dev.assay.api.AssayException;
import dev.assay.api.Option;
import dev.assay.api.Scorer;
import dev.assay.api.UsageException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The open metrics of a run. They may serve many runs, also at once, until they are closed. */
public final class MetricSet implements AutoCloseable {
    private static final int MOST_METRICS = 200;

    private final List<OpenMetric> metrics = new ArrayList<>();

    private MetricSet() {}

    /** Checks every spec before it opens any, so that a typing error does not wait for a model to load. */
    public static MetricSet open(Registry registry, List<String> specs, Host host) {
        MetricSet set = new MetricSet();
        try {
            for (ParsedSetup setup : parse(registry, specs, host)) {
                set.metrics.add(open(setup));
            }
            set.checkColumnsDiffer();
            return set;
        } catch (RuntimeException e) {
            set.close();
            throw e;
        }
    }

    /** Returns the keys that the specs will have in the report, without opening anything. */
    public static List<String> keys(Registry registry, List<String> specs, Host host) {
        return parse(registry, specs, host).stream().map(ParsedSetup::key).toList();
    }

    public List<OpenMetric> metrics() {
        return Collections.unmodifiableList(metrics);
    }

    @Override
    public void close() {
        for (OpenMetric metric : metrics) {
            try {
                metric.scorer().close();
            } catch (RuntimeException e) {
                throw metric.installed().failure("to close", e);
            }
        }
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
                ParsedSetup setup = parse(member, optionsFor(member, members, spec), host);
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

    private static ParsedSetup parse(Installed member, Map<String, String> options, Host host) {
        try {
            return new ParsedSetup(member, options, host);
        } catch (UsageException e) {
            throw new UsageException(member.descriptor().id() + ": " + e.getMessage());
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
            Scorer scorer = installed.metric().open(setup);
            return new OpenMetric(setup.key(), setup.signature(), installed, scorer, scorer.layout());
        } catch (UsageException e) {
            throw new UsageException(installed.descriptor().id() + ": " + e.getMessage());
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
                if (other.figureNames().indexOf(metric.key()) > 0) {
                    throw new UsageException("as=" + metric.key() + " is also the name of a value of " + other.key()
                            + ". Choose another.");
                }
            }
        }
    }
}
