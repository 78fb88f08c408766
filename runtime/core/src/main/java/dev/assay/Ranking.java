package dev.assay;

import dev.assay.internal.results.Trees;
import dev.assay.internal.stats.Pair;
import dev.assay.internal.sums.Subtotal;
import dev.assay.spi.render.Document;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A leaderboard of systems, on the same rows, with every pair tested. */
public final class Ranking extends RunOutcome {

    private final List<Entry> systems;
    private final Map<String, List<Entry>> groups;

    private Ranking(Reporter reporter, List<String> names, List<Entry> systems, Map<String, List<Entry>> groups) {
        super(reporter, names);

        this.systems = systems;
        this.groups = Collections.unmodifiableMap(groups);
    }

    static Ranking of(Reporter reporter, List<String> names) {
        List<Entry> corpus = leaderboard(reporter, reporter.tally.corpus(), names, null);
        Map<String, List<Entry>> groups = new LinkedHashMap<>();
        reporter.tally.groups().forEach((name, group) -> {
            if (group.rows() > 0) {
                groups.put(name, leaderboard(reporter, group, names, name));
            } else {
                reporter.gatekeeper.judgeEmpty(names, name, group);
            }
        });
        return new Ranking(reporter, names, corpus, groups);
    }

    /** Sorts systems by the first metric, tests every pair, and finds the clusters that the tests set apart. */
    private static List<Entry> leaderboard(
            Reporter reporter, Subtotal rows, List<String> names, @Nullable String group) {
        Contest contest = new Contest(reporter, rows, names);
        List<Integer> order = IntStream.range(0, names.size())
                .boxed()
                .sorted(Comparator.comparingDouble(
                        system -> -contest.result(system, 0).merit()))
                .toList();
        List<Pair> pairs = new ArrayList<>();
        for (int place = 0; place < order.size(); place++) {
            int system = order.get(place);
            reporter.gatekeeper.judge(
                    new Gatekeeper.Subject(names.get(system), group), rows, contest.results.get(system));
            order.subList(place + 1, order.size()).forEach(lower -> pairs.add(new Pair(system, lower)));
        }
        contest.test(pairs);
        List<Entry> systems = new ArrayList<>();
        int cluster = 0;
        // A border needs every test across it to agree, which already makes a false one rare, so p is not corrected.
        int lastUnbeaten = -1;
        for (int place = 0, pair = 0; place < order.size(); place++) {
            cluster += place > lastUnbeaten ? 1 : 0;
            Entry entry = new Entry(contest, order.get(place), cluster);
            for (int lower = place + 1; lower < order.size(); lower++) {
                Map<String, Difference> tests = contest.differences(pair++);
                entry.below.add(Map.entry(names.get(order.get(lower)), tests));
                entry.beaten.set(lower, tests.values().iterator().next().isClearlyBetter());
                lastUnbeaten = entry.beaten.get(lower) ? lastUnbeaten : Math.max(lastUnbeaten, lower);
            }
            systems.add(entry);
        }
        return List.copyOf(systems);
    }

    /** Returns the systems, the best on the first metric first. */
    public List<Entry> systems() {
        return systems;
    }

    /** Returns the leaderboard within each group. */
    public Map<String, List<Entry>> groups() {
        return groups;
    }

    @Override
    public Map<String, @Nullable Object> toMap() {
        Map<String, Object> trees = new LinkedHashMap<>();
        groups.forEach((name, group) -> trees.put(name, addTo(Trees.object("rows", rowsOf(name)), group, false)));
        return tree(addTo(Trees.object(), systems, true), trees);
    }

    @Override
    List<Map<String, MetricResult>> results() {
        return systems.stream().map(system -> system.results).toList();
    }

    @Override
    Document document() {
        return new LeaderboardDocument(this);
    }

    private static Map<String, @Nullable Object> addTo(
            Map<String, @Nullable Object> tree, List<Entry> board, boolean signed) {
        List<Object> systems = new ArrayList<>();
        List<Object> pairs = new ArrayList<>();
        for (Entry each : board) {
            Object results = MetricResult.trees(each.results, signed);
            systems.add(Trees.object("name", each.name(), "cluster", each.cluster, "metrics", results));
            for (Map.Entry<String, Map<String, Difference>> lower : each.below) {
                Map<String, Object> metrics = new LinkedHashMap<>();
                lower.getValue().forEach((key, difference) -> metrics.put(key, Difference.tree(difference)));
                pairs.add(Trees.object("system", each.name(), "baseline", lower.getKey(), "metrics", metrics));
            }
        }
        tree.putAll(Trees.object("systems", systems, "pairs", pairs));
        return tree;
    }

    /** One system's results. */
    public static final class Entry extends Contender {
        /** The places that it clearly beats on the first metric, counting from 0. */
        final BitSet beaten = new BitSet();

        private final List<Map.Entry<String, Map<String, Difference>>> below = new ArrayList<>();
        private final int cluster;

        private Entry(Contest contest, int system, int cluster) {
            super(contest, system);
            this.cluster = cluster;
        }

        /** Returns its cluster, from 1. Every system of a cluster is significantly better than all in later ones. */
        public int cluster() {
            return cluster;
        }

        /** Returns its differences from each system below it, by that system's name and then by metric. */
        public Map<String, Map<String, Difference>> differences() {
            Map<String, Map<String, Difference>> byName = new LinkedHashMap<>();
            below.forEach(lower -> byName.put(lower.getKey(), lower.getValue()));
            return byName;
        }
    }
}
