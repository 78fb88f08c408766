package dev.assay.internal.tally;

import dev.assay.api.Counts;
import dev.assay.api.EnvironmentException;
import dev.assay.api.Members;
import dev.assay.internal.spec.Spec;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** What a first pass learns: how many rows there are, and each pre-pass's counts. Those of a file's parts add up. */
public final class CorpusCounts {
    private static final int FORMAT = 1;

    /** Starts the key under which the parts vote on a metric's options. No metric's key has a space. */
    private static final String OPTIONS = "options of ";

    private final List<Map<String, Counts>> bySystem = new ArrayList<>();
    private long rows;
    private long lines;
    private List<String> defaultMetrics = List.of();

    /** Returns how many rows were read, bad ones included. */
    public long rows() {
        return rows;
    }

    public long lines() {
        return lines;
    }

    /** Returns the metrics that suit the first part with rows. It is empty if the request named its own. */
    public List<String> defaultMetrics() {
        return defaultMetrics;
    }

    /** Adds what a later part found, apart from its rows and counts. */
    public void addPart(long partsLines, List<String> partsDefaultMetrics) {
        lines += partsLines;
        if (defaultMetrics.isEmpty()) {
            defaultMetrics = partsDefaultMetrics;
        }
    }

    /** Stores the counts of a single system. */
    public Map<String, Object> store() {
        Map<String, Object> counts = new TreeMap<>();
        (bySystem.isEmpty() ? Map.<String, Counts>of() : bySystem.get(0))
                .forEach((key, each) -> counts.put(key, new TreeMap<>(each.asMap())));
        return new TreeMap<>(
                Map.of("format", FORMAT, "rows", rows, "lines", lines, "metrics", defaultMetrics, "counts", counts));
    }

    public void add(CorpusCounts other) {
        rows += other.rows;
        addPart(other.lines, other.defaultMetrics);
        add(other.bySystem);
    }

    public void load(Members stored) {
        if (stored.count("format") != FORMAT) {
            throw new EnvironmentException("a part of the input was read by a later release of Assay. Run again.");
        }
        rows += stored.count("rows");
        if (stored.has("lines")) { // From release 0.3.0 on.
            addPart(stored.count("lines"), stored.texts("metrics"));
        }
        for (String key : stored.object("counts").names()) {
            Members counts = stored.object("counts").object(key);
            counts.names().forEach(name -> counts(0, key).add(name, counts.count(name)));
        }
    }

    public void addRows(long count) {
        rows += count;
    }

    public void add(List<Map<String, Counts>> share) {
        for (int system = 0; system < share.size(); system++) {
            for (Map.Entry<String, Counts> each : share.get(system).entrySet()) {
                each.getValue().asMap().forEach(counts(system, each.getKey())::add);
            }
        }
    }

    /** Notes the options that a part's first rows called for, by metric key. */
    public void addOptions(Map<String, Map<String, String>> byKey) {
        byKey.forEach((key, options) ->
                counts(0, OPTIONS + key).add(new Spec("options", new TreeMap<>(options)).text(), 1));
    }

    /** Returns the options that the most parts called for, among those that called for any. */
    public Map<String, String> options(String key) {
        return new TreeMap<>(of(0, OPTIONS + key).asMap())
                .entrySet().stream()
                        .max(Map.Entry.comparingByValue())
                        .map(vote -> Spec.parse(List.of(vote.getKey())).get(0).options())
                        .orElse(Map.of());
    }

    /** Changes nothing, so that runs at once can share the counts. */
    public Counts of(int system, String key) {
        return system < bySystem.size() ? bySystem.get(system).getOrDefault(key, new Counts()) : new Counts();
    }

    private Counts counts(int system, String key) {
        return ofSystem(system).computeIfAbsent(key, unused -> new Counts());
    }

    private Map<String, Counts> ofSystem(int system) {
        while (bySystem.size() <= system) {
            bySystem.add(new HashMap<>());
        }
        return bySystem.get(system);
    }
}
