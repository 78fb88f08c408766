package dev.assay.lambda;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.api.Members;
import dev.assay.wire.Wire;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Writes one JSON object a line. It takes figures and codes from a report, and never a message or a group's name. */
final class Log {
    /** CloudWatch takes 100 metrics from one line. */
    private static final int MOST_SCORES = 97;

    private final String requestId;
    private final PrintStream out;
    private long since = System.nanoTime();

    Log(String requestId, PrintStream out) {
        this.requestId = requestId;
        this.out = out;
    }

    void note(String event, Map<String, ?> facts) {
        write(line(event, facts));
    }

    void fault(PassingFault fault) {
        List<String> frames = Arrays.stream(fault.getStackTrace())
                .limit(20)
                .map(String::valueOf)
                .toList();
        note("fault", Map.of("fault", String.valueOf(fault.getMessage()), "frames", frames));
    }

    /** Logs an outcome in CloudWatch's embedded metric format. Its time runs from the outcome before. */
    void outcome(Map<String, Object> report, Map<String, ?> facts) {
        Map<String, Object> line = line(report.containsKey("error") ? "refused" : "scored", facts);
        List<Object> declared = new ArrayList<>();
        long now = System.nanoTime();
        measure(line, declared, "Time", "Milliseconds", (now - since) / 1_000_000);
        since = now;
        if (report.get("error") instanceof Map<?, ?> error) {
            line.put("code", String.valueOf(error.get("code")));
            measure(line, declared, "Refused", "Count", 1);
        } else {
            Members figures = Wire.members(report);
            measure(line, declared, "Rows", "Count", figures.count("rows"));
            measure(line, declared, "SkippedRows", "Count", figures.count("skipped"));
            scores(report).forEach((key, score) -> measure(line, declared, "Score." + key, "None", score));
        }
        Map<String, Object> directive =
                Map.of("Namespace", "Assay", "Dimensions", List.of(List.of("Function")), "Metrics", declared);
        line.put("Function", System.getenv().getOrDefault("AWS_LAMBDA_FUNCTION_NAME", "assay"));
        line.put("_aws", Map.of("Timestamp", System.currentTimeMillis(), "CloudWatchMetrics", List.of(directive)));
        write(line);
    }

    private static Map<String, Double> scores(Map<String, Object> report) {
        Map<String, Double> scores = new LinkedHashMap<>();
        // Log no score for a direct comparison, where no one system is the upload that the metric tracks.
        if (report.containsKey("metrics") || report.containsKey("source")) {
            Members results = Verdict.results(Wire.members(report));
            for (String key : results.names()) {
                if (results.object(key).values().get("score") instanceof Double score
                        && Double.isFinite(score)
                        && scores.size() < MOST_SCORES) {
                    scores.put(key, score);
                }
            }
        }
        return scores;
    }

    private static void measure(
            Map<String, Object> line, List<Object> declared, String name, String unit, Number value) {
        line.put(name, value);
        declared.add(Map.of("Name", name, "Unit", unit));
    }

    private Map<String, Object> line(String event, Map<String, ?> facts) {
        Map<String, Object> line = new LinkedHashMap<>();
        line.put("event", event);
        line.put("request_id", requestId);
        line.putAll(new TreeMap<>(facts));
        return line;
    }

    /** As bytes and in one write, since the runtime's charset may be ASCII and it makes a log event of each write. */
    private void write(Map<String, Object> line) {
        byte[] bytes = (new String(Wire.write(line), UTF_8) + "\n").getBytes(UTF_8);
        out.write(bytes, 0, bytes.length);
        out.flush();
    }
}
