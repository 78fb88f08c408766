package dev.assay;

import dev.assay.internal.report.RowSection;
import dev.assay.internal.results.Trees;
import dev.assay.internal.stats.Pair;
import dev.assay.spi.render.Document;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Some systems against a baseline, on the same rows. */
public final class Comparison extends RunOutcome {

    final List<RowSection> sections = new ArrayList<>();
    private final List<Entry> systems;
    private final Map<String, List<Entry>> groups;

    private Comparison(Reporter reporter, List<String> names, List<Entry> systems, Map<String, List<Entry>> groups) {
        super(reporter, names);

        this.systems = systems;
        this.groups = Collections.unmodifiableMap(groups);
        for (int m = 0;
                m < reporter.layout.metrics().size()
                        && reporter.evaluation.settings().page();
                m++) {
            for (int system = 1; system < systems.size(); system++) {
                List<String> labels = List.of(systems.get(0).label, systems.get(system).label);
                double delta = systems.get(system)
                        .difference(reporter.layout.metrics().get(m).key())
                        .delta();
                sections.add(new RowSection(reporter.evaluation, reporter.tally, system, m, labels, delta));
            }
        }
    }

    /** Tests systems against the first. */
    static Comparison of(Reporter reporter, List<String> names) {
        reporter.gates.requireGroupsCanFail((long) reporter.tally.groups().size() * (names.size() - 1));
        List<Pair> pairs = IntStream.range(1, names.size())
                .mapToObj(system -> new Pair(system, 0))
                .toList();
        List<Entry> corpus = judged(reporter, new Contest(reporter, reporter.tally.corpus(), names).test(pairs), null);
        Map<String, Contest> contests = new LinkedHashMap<>();
        reporter.tally.groups().forEach((name, group) -> {
            if (group.rows() > 0) {
                contests.put(name, new Contest(reporter, group, names).test(pairs));
            }
        });
        if (reporter.gates.groups()) {
            // Uncorrected, about one gated group in twenty would fail by chance.
            Contest.correctTogether(List.copyOf(contests.values()));
        }
        Map<String, List<Entry>> groups = new LinkedHashMap<>();
        reporter.tally.groups().forEach((name, group) -> {
            Contest contest = contests.get(name);
            if (contest != null) {
                groups.put(name, judged(reporter, contest, name));
            } else {
                reporter.gatekeeper.judgeEmpty(names.subList(1, names.size()), name, group);
            }
        });
        return new Comparison(reporter, names, corpus, groups);
    }

    /** Makes the entries, and applies the gates to every system but the baseline. */
    private static List<Entry> judged(Reporter reporter, Contest contest, @Nullable String group) {
        List<Entry> systems = new ArrayList<>(List.of(new Entry(contest, 0, Map.of())));
        for (int system = 1; system < contest.names.size(); system++) {
            Entry entry = new Entry(contest, system, contest.differences(system - 1));
            Gatekeeper.Subject subject = new Gatekeeper.Subject(entry.name(), group);
            reporter.gatekeeper.judge(subject, contest.subtotal, entry.results);
            reporter.gatekeeper.judge(subject, entry, systems.get(0), contest);
            systems.add(entry);
        }
        return List.copyOf(systems);
    }

    /** Returns the systems in the order given, the baseline first. */
    public List<Entry> systems() {
        return systems;
    }

    /** Returns the systems within each group. */
    public Map<String, List<Entry>> groups() {
        return groups;
    }

    @Override
    public Map<String, @Nullable Object> toMap() {
        Map<String, Object> trees = new LinkedHashMap<>();
        groups.forEach(
                (name, group) -> trees.put(name, Trees.object("rows", rowsOf(name), "systems", trees(group, false))));
        return tree(Map.of("systems", trees(systems, true)), trees);
    }

    @Override
    List<Map<String, MetricResult>> results() {
        return systems.stream().map(system -> system.results).toList();
    }

    @Override
    Document document() {
        return new ComparisonDocument(this);
    }

    private static List<Object> trees(List<Entry> systems, boolean signed) {
        List<Object> trees = new ArrayList<>();
        for (Entry system : systems) {
            Map<String, Map<String, @Nullable Object>> metrics = MetricResult.trees(system.results, signed);
            metrics.forEach((key, tree) -> tree.putAll(Difference.tree(system.differences.get(key))));
            trees.add(Trees.object("name", system.name(), "metrics", metrics));
        }
        return trees;
    }

    /** One system's results. */
    public static final class Entry extends Contender {
        private final Map<String, Difference> differences;

        private Entry(Contest contest, int system, Map<String, Difference> differences) {
            super(contest, system);
            this.differences = differences;
        }

        /** Returns each metric's difference from the baseline, which itself has none. */
        public Map<String, Difference> differences() {
            return differences;
        }

        Difference difference(String key) {
            return Objects.requireNonNull(differences.get(key));
        }
    }
}
