package dev.assay.internal.report;

import dev.assay.api.Message;
import dev.assay.api.UsageException;
import dev.assay.internal.gates.Gatekeeper;
import dev.assay.internal.results.ComparedSystems;
import dev.assay.internal.results.Contender;
import dev.assay.internal.results.Page;
import dev.assay.internal.results.Standing;
import dev.assay.internal.stats.Randomisation;
import dev.assay.internal.sums.Subtotal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Tests systems against the first, which is the baseline. */
public final class Comparisons {
    private Comparisons() {}

    public static ComparedSystems of(Reporter reporter, List<String> names) {
        requireGroupsCanFail(reporter, names);
        Standing corpus = judged(reporter, contest(reporter, reporter.tally.corpus(), names), null);
        Map<String, Contest> contests = new LinkedHashMap<>();
        reporter.tally.groups().forEach((name, group) -> {
            if (group.rows() > 0) {
                contests.put(name, contest(reporter, group, names));
            }
        });
        if (reporter.gates.groups()) {
            // Or else, of twenty equal groups, one would be expected to differ.
            Contest.correctTogether(List.copyOf(contests.values()));
        }
        Map<String, Standing> groups = new LinkedHashMap<>();
        reporter.tally.groups().forEach((name, group) -> {
            Contest contest = contests.get(name);
            if (contest != null) {
                groups.put(name, judged(reporter, contest, name));
            }
            for (int system = 1; contest == null && system < names.size(); system++) {
                reporter.gatekeeper.judge(new Gatekeeper.Subject(system, names.get(system), name), group, Map.of());
            }
        });
        Page page = reporter.evaluation.settings().page()
                ? Pages.of(
                        reporter.evaluation, reporter.tally, corpus.baseline().metrics())
                : null;
        return new ComparedSystems(reporter.overview(names), corpus, Collections.unmodifiableMap(groups), page);
    }

    private static void requireGroupsCanFail(Reporter reporter, List<String> names) {
        long tests = (long) reporter.tally.groups().size() * (names.size() - 1);
        if (reporter.gates.groups() && reporter.gates.failOnRegression() && tests > Randomisation.MOST_CORRECTED) {
            throw new UsageException(Message.of(
                    Message.setting("gate-groups"),
                    " would correct p for " + tests + " tests, and past " + Randomisation.MOST_CORRECTED
                            + " none can be significant. Use fewer groups, or gate them with ",
                    Message.setting("max-drop"),
                    " instead."));
        }
    }

    private static Contest contest(Reporter reporter, Subtotal subtotal, List<String> names) {
        Contest contest = new Contest(reporter, subtotal, names);
        contest.test(
                IntStream.range(1, names.size())
                        .mapToObj(system -> new Contest.Pair(system, 0))
                        .toList(),
                reporter.evaluation.host());
        return contest;
    }

    /** The baseline is what there is already, so no gate applies to it. */
    private static Standing judged(Reporter reporter, Contest contest, @Nullable String group) {
        Map<String, String> untestable = reporter.gates.failOnRegression() && (group == null || reporter.gates.groups())
                ? contest.untestable()
                : Map.of();
        List<Contender> systems = new ArrayList<>(List.of(contest.contender(0, Map.of())));
        for (int system = 1; system < reporter.layout.systems(); system++) {
            Contender contender = contest.contender(system, contest.differences(system - 1));
            Gatekeeper.Subject subject = new Gatekeeper.Subject(system, contender.name(), group);
            reporter.gatekeeper.judge(subject, contest.subtotal, contender.metrics());
            reporter.gatekeeper.judge(subject, contender, systems.get(0), untestable);
            systems.add(contender);
        }
        return new Standing(contest.subtotal.rows(), List.copyOf(systems));
    }
}
