package dev.assay;

import dev.assay.internal.report.ShortNames;
import java.util.Collections;
import java.util.Map;
import java.util.Objects;

/** One of several systems, with its results. */
public abstract class Contender {
    /** The name for people, without any folder that all systems' files share. */
    final String label;

    final Map<String, MetricResult> results;
    private final String name;

    Contender(Contest contest, int system) {
        name = contest.names.get(system);
        label = ShortNames.of(name, contest.names);
        results = contest.results.get(system);
    }

    /** Returns the system's name. */
    public String name() {
        return name;
    }

    /** Returns each metric's result by its key. */
    public Map<String, Report.Result> metrics() {
        return Collections.unmodifiableMap(results);
    }

    MetricResult result(String key) {
        return Objects.requireNonNull(results.get(key));
    }
}
