package dev.assay.lambda;

import dev.assay.api.Members;
import dev.assay.wire.Wire;
import java.io.ByteArrayOutputStream;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A report as flat JSON lines, one for each metric. The table {@code History} in template.yaml has the same columns.
 * They are dated by the upload and not by the clock, so that writing them again replaces them.
 */
final class History {
    private History() {}

    static String key(Verdict verdict) {
        // The page's key holds the order's id, so a duplicate event writes the same object.
        String name = Digest.of(List.of(
                verdict.place().bucket(), verdict.report().object("files").text("html")));
        return "month=" + time(verdict).substring(0, "2000-01".length()) + "/" + name + ".jsonl";
    }

    static byte[] lines(Verdict verdict) {
        ByteArrayOutputStream lines = new ByteArrayOutputStream();
        for (String metric : Verdict.results(verdict.report()).names()) {
            lines.writeBytes(Wire.write(line(verdict, metric)));
            lines.write('\n');
        }
        return lines.toByteArray();
    }

    private static Map<String, @Nullable Object> line(Verdict verdict, String metric) {
        Members report = verdict.report();
        Members result = Verdict.results(report).object(metric);
        List<?> interval = result.has("ci95") ? result.list("ci95") : null;
        Map<String, @Nullable Object> line = new LinkedHashMap<>();
        line.put("uploaded_at", time(verdict));
        line.put("input", verdict.input().toString());
        line.put("version", report.object("source").values().get("version"));
        line.put("report", verdict.place().toString());
        line.put("status", verdict.status());
        line.put("row_count", report.count("rows"));
        line.put("skipped", report.count("skipped"));
        line.put("metric", metric);
        line.put("signature", result.text("signature"));
        line.put("score", result.values().get("score"));
        line.put("ci_low", interval == null ? null : interval.get(0));
        line.put("ci_high", interval == null ? null : interval.get(1));
        line.put("delta", result.values().get("delta"));
        line.put("p_adjusted", result.values().get("p_adjusted"));
        return line;
    }

    private static String time(Verdict verdict) {
        return verdict.report().object("source").text("time");
    }
}
