package dev.assay;

import dev.assay.api.Message;
import dev.assay.internal.results.Trees;
import dev.assay.internal.rows.Counted;
import dev.assay.internal.sums.Warnings;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;

/** A warning, with its message in the caller's terms. */
record RunWarning(String code, long count, List<Long> rows, String message) implements Report.Warning {
    private static final int SYSTEMS_NAMED = 10;

    static List<Report.Warning> of(Warnings warnings, Function<Message, String> spelling) {
        return of(warnings, spelling, List.of());
    }

    /** Among several systems, a message starts with those that it concerns. */
    static List<Report.Warning> of(Warnings warnings, Function<Message, String> spelling, List<String> systems) {
        List<Report.Warning> all = new ArrayList<>();
        for (String code : warnings.codes()) {
            Message message = Objects.requireNonNull(warnings.message(code));
            Map<Integer, Long> concerned = warnings.rowsBySystem(code);
            if (!systems.isEmpty() && !concerned.isEmpty()) {
                message = Message.of(whose(concerned, warnings.count(code), systems) + ": ", message);
            }
            all.add(new RunWarning(code, warnings.count(code), warnings.rows(code), spelling.apply(message)));
        }
        return Collections.unmodifiableList(all);
    }

    /** Returns "old, new", or "old (1 row), new (17 rows)" where a system has only some of the rows. */
    private static String whose(Map<Integer, Long> rowsBySystem, long rows, List<String> systems) {
        boolean alike = rowsBySystem.values().stream().allMatch(own -> own == rows);
        String named = rowsBySystem.entrySet().stream()
                .limit(SYSTEMS_NAMED)
                .map(each -> systems.get(each.getKey())
                        + (alike || each.getValue() == 0 ? "" : " (" + Counted.rows(each.getValue()) + ")"))
                .collect(Collectors.joining(", "));
        int others = rowsBySystem.size() - SYSTEMS_NAMED;
        return others > 0 ? named + " and " + others + " more" : named;
    }

    static List<Object> trees(List<Report.Warning> warnings) {
        List<Object> trees = new ArrayList<>();
        for (Report.Warning each : warnings) {
            trees.add(Trees.object(
                    "code", each.code(), "count", each.count(), "rows", each.rows(), "message", each.message()));
        }
        return trees;
    }

    static List<String> described(List<Report.Warning> warnings) {
        List<String> sentences = new ArrayList<>();
        for (Report.Warning warning : warnings) {
            sentences.add(warning.describe());
        }
        return sentences;
    }
}
