package dev.assay.lambda;

import dev.assay.api.Members;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The parts of a published report that go into its event and its history: locations, figures and codes. Messages and
 * group names stay out, as they could quote a row.
 */
record Verdict(Location place, Members report) {
    /** Keeps an event well under EventBridge's 256 KB. */
    private static final int MOST_LISTED = 200;

    /** Returns each metric's result: for the last system, if the report has several. */
    static Members results(Members report) {
        List<Members> systems = report.has("systems") ? report.objects("systems") : List.of(report);
        return systems.get(systems.size() - 1).object("metrics");
    }

    boolean hasScores() {
        return !report.has("error");
    }

    /** Returns {@code passed}, which a report without gates also has, {@code failed} or {@code error}. */
    String status() {
        return !hasScores() ? "error" : gates().stream().allMatch(Verdict::passed) ? "passed" : "failed";
    }

    Location input() {
        return Upload.load(report.object("source")).location();
    }

    /** Returns the {@code detail} of its event. */
    Map<String, @Nullable Object> event(String id, @Nullable String stack) {
        Map<String, @Nullable Object> detail = new LinkedHashMap<>();
        detail.put("id", id);
        detail.put("stack", stack);
        detail.put("status", status());
        detail.put("input", input().toString());
        detail.put("report", place.toString());
        detail.put("source", only(report.object("source"), "bucket", "key", "version", "etag"));
        if (!hasScores()) {
            detail.put("error", only(report.object("error"), "code", "row"));
            return detail;
        }
        detail.putAll(only(report, "rows", "skipped"));
        Members results = results(report);
        Map<String, @Nullable Object> scores = new LinkedHashMap<>();
        results.names().stream()
                .limit(MOST_LISTED)
                .forEach(key -> scores.put(key, results.object(key).values().get("score")));
        detail.put("scores", scores);
        detail.put(
                "failed_gates", gates().stream().filter(gate -> !passed(gate)).count());
        detail.put(
                "gates",
                gates().stream()
                        .filter(gate -> !gate.has("group"))
                        .limit(MOST_LISTED)
                        .map(gate -> only(gate, "gate", "key", "system", "threshold", "value", "passed"))
                        .toList());
        return detail;
    }

    private List<Members> gates() {
        return report.has("gates") ? report.objects("gates") : List.of();
    }

    private static boolean passed(Members gate) {
        return gate.values().get("passed") instanceof Boolean passed && passed;
    }

    /** Returns those of some members that are there. */
    private static Map<String, @Nullable Object> only(Members object, String... names) {
        Map<String, @Nullable Object> kept = new LinkedHashMap<>();
        for (String name : names) {
            if (object.values().containsKey(name)) {
                kept.put(name, object.values().get(name));
            }
        }
        return kept;
    }
}
