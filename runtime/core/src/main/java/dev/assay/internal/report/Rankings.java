package dev.assay.internal.report;

import dev.assay.internal.gates.Gatekeeper;
import dev.assay.internal.results.Contender;
import dev.assay.internal.results.Leaderboard;
import dev.assay.internal.results.MetricResult;
import dev.assay.internal.results.RankedSystems;
import dev.assay.internal.sums.Subtotal;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Sorts systems by the first metric, tests every pair, and finds the clusters that the tests set apart. */
public final class Rankings {
    private Rankings() {}

    public static RankedSystems of(Reporter reporter, List<String> names) {
        Leaderboard corpus = board(reporter, reporter.tally.corpus(), names, null);
        Map<String, Leaderboard> groups = new LinkedHashMap<>();
        reporter.tally.groups().forEach((name, group) -> {
            if (group.rows() > 0) {
                groups.put(name, board(reporter, group, names, name));
            }
            for (int system = 0; group.rows() == 0 && system < names.size(); system++) {
                reporter.gatekeeper.judge(new Gatekeeper.Subject(system, names.get(system), name), group, Map.of());
            }
        });
        return new RankedSystems(reporter.overview(names), corpus, Collections.unmodifiableMap(groups));
    }

    private static Leaderboard board(Reporter reporter, Subtotal subtotal, List<String> names, @Nullable String group) {
        Contest contest = new Contest(reporter, subtotal, names);
        List<Integer> order = IntStream.range(0, names.size())
                .boxed()
                .sorted(Comparator.comparingDouble(system -> shortfall(contest.result(system, 0))))
                .toList();
        List<Contender> systems = new ArrayList<>();
        List<Contest.Pair> tested = new ArrayList<>();
        for (int place = 0; place < order.size(); place++) {
            int system = order.get(place);
            systems.add(contest.contender(system, Map.of()));
            reporter.gatekeeper.judge(
                    new Gatekeeper.Subject(system, names.get(system), group),
                    subtotal,
                    systems.get(place).metrics());
            order.subList(place + 1, order.size()).forEach(lower -> tested.add(new Contest.Pair(system, lower)));
        }
        contest.test(tested, reporter.evaluation.host());
        List<Leaderboard.Pair> pairs = new ArrayList<>();
        for (Contest.Pair pair : tested) {
            pairs.add(new Leaderboard.Pair(
                    order.indexOf(pair.system()), order.indexOf(pair.baseline()), contest.differences(pairs.size())));
        }
        return new Leaderboard(
                subtotal.rows(), List.copyOf(systems), clusters(systems.size(), pairs), List.copyOf(pairs));
    }

    /** Sorts the best first, and an undefined score last. */
    private static double shortfall(MetricResult result) {
        return result.descriptor().higherIsBetter() ? -result.score() : result.score();
    }

    /** A border needs every test across it to agree, which already makes a false one rare, so p is not corrected. */
    private static List<Integer> clusters(int systems, List<Leaderboard.Pair> pairs) {
        BitSet joinsThoseAbove = new BitSet();
        for (Leaderboard.Pair pair : pairs) {
            if (!pair.differences().values().iterator().next().isClearlyBetter()) {
                joinsThoseAbove.set(pair.higher() + 1, pair.lower() + 1);
            }
        }
        List<Integer> clusters = new ArrayList<>(List.of(1));
        for (int place = 1; place < systems; place++) {
            clusters.add(clusters.get(place - 1) + (joinsThoseAbove.get(place) ? 0 : 1));
        }
        return List.copyOf(clusters);
    }
}
