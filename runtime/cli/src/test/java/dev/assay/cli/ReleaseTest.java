package dev.assay.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.assay.internal.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Release 0.1.0 wrote these files. Today's output may have more members than they do, and no fewer. */
class ReleaseTest {
    private static final Path RELEASED = Path.of("src/test/resources/released/0.1.0");
    private static final String OLD = RELEASED.resolve("old.jsonl").toString();

    @TempDir
    Path folder;

    @Test
    void reproducesAReportAndItsRows() throws IOException {
        Shell shell = new Shell(folder);
        Shell.Outcome outcome = shell.json(
                "score",
                OLD,
                "-m",
                "bleu,chrf,rouge1,wer,mrr@3",
                "--by",
                "topic",
                "--ci",
                "--rows",
                shell.path("rows.jsonl"));
        assertHolds(outcome.at(), stored("report.json"), 0, "");
        assertThat(shell.read("rows.jsonl")).isEqualTo(Files.readString(RELEASED.resolve("rows.jsonl")));
    }

    @Test
    void reproducesAComparison() throws IOException {
        Shell.Outcome outcome = new Shell(folder)
                .json(
                        "compare",
                        OLD,
                        RELEASED.resolve("new.jsonl").toString(),
                        "-m",
                        "bleu,rougeL,ter",
                        "--by",
                        "topic");
        assertHolds(outcome.at(), stored("comparison.json"), 0, "");
    }

    /** Two of the metrics run a model, whose arithmetic may differ between processors. */
    @Test
    void theSignatureOfEveryMetricGivesItselfAndItsScore() throws IOException {
        Map<String, Object> released = stored("signatures.json");
        List<String> args = new ArrayList<>(List.of("score", OLD));
        ((Map<?, ?>) released.get("metrics"))
                .forEach((key, result) -> args.add("-m=" + ((Map<?, ?>) result).get("signature") + ",as=" + key));
        assertThat(args).hasSize(2 + 30);
        assertHolds(
                new Shell(folder).json(args.toArray(String[]::new)).at("metrics"), released.get("metrics"), 1e-5, "");
    }

    private static Map<String, Object> stored(String name) throws IOException {
        return Json.readObject(Files.readAllBytes(RELEASED.resolve(name)), name);
    }

    private static void assertHolds(Object today, Object released, double tolerance, String path) {
        if (path.matches(".*/metrics/(wer|ter)/ci95")) {
            // Release 0.1.0 gave plain percentiles, which cover too seldom on a scale with no top. See IntervalsTest.
            assertThat((List<?>) today).as(path).hasSize(2);
        } else if (released instanceof Map<?, ?> members) {
            members.forEach((name, value) -> {
                assertThat(((Map<?, ?>) today).containsKey(name))
                        .as(path + "/" + name)
                        .isTrue();
                assertHolds(((Map<?, ?>) today).get(name), value, tolerance, path + "/" + name);
            });
        } else if (released instanceof List<?> items) {
            assertThat((List<?>) today).as(path).hasSameSizeAs(items);
            for (int i = 0; i < items.size(); i++) {
                assertHolds(((List<?>) today).get(i), items.get(i), tolerance, path + "/" + i);
            }
        } else if (released instanceof Number number) {
            assertThat(((Number) today).doubleValue())
                    .as(path)
                    .isCloseTo(number.doubleValue(), within(tolerance * Math.max(1, Math.abs(number.doubleValue()))));
        } else if (path.endsWith("/name")) {
            assertThat(today.toString()).endsWith((String) released);
        } else {
            assertThat(today).as(path).isEqualTo(released);
        }
    }
}
