package dev.assay.metrics.support;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.abort;

import dev.assay.Assay;
import dev.assay.Report;
import dev.assay.api.EnvironmentException;
import dev.assay.internal.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/** Rows with the scores that the Python tools gave them. {@code make_fixtures.py} writes the file. */
public record Golden(String options, List<Map<String, Object>> rows, Map<String, List<Number>> scores) {
    @SuppressWarnings("unchecked") // The script writes these shapes.
    public static Stream<Golden> all() throws IOException {
        return Files.readAllLines(Path.of("src/test/resources/golden.jsonl")).stream()
                .map(line -> Json.readObject(line.getBytes(UTF_8), "golden.jsonl"))
                .map(json ->
                        new Golden((String) json.get("options"), (List<Map<String, Object>>) json.get("rows"), (Map<
                                        String, List<Number>>)
                                json.get("scores")));
    }

    /** Scores each row as a group of its own. Outside CI, the test is skipped if its model cannot be downloaded. */
    public static List<Report.Result> scoreEach(String spec, List<? extends Map<String, ?>> rows) {
        List<Map<String, Object>> numbered = new ArrayList<>();
        for (Map<String, ?> row : rows) {
            numbered.add(new HashMap<>(row));
            numbered.get(numbered.size() - 1).put("place", "%04d".formatted(numbered.size()));
        }
        try {
            return Assay.metrics(spec + ",as=m").by("place").score(numbered).groups().values().stream()
                    .<Report.Result>map(group -> group.metrics().get("m"))
                    .toList();
        } catch (EnvironmentException e) {
            boolean noHub =
                    e.getMessage().contains("cannot download") || e.getMessage().contains("HF_HUB_OFFLINE");
            if (noHub && System.getenv("CI") == null) {
                abort("this test needs a model: " + e.getMessage());
            }
            throw e;
        }
    }

    /** Hands over each of Assay's numbers with the one expected. */
    public void compare(String metric, BiConsumer<Double, Double> check) {
        List<Report.Result> results = scoreEach(metric + ":" + options, rows);
        assertThat(results).hasSameSizeAs(rows);
        scores.forEach((value, expected) -> {
            for (int i = 0; i < results.size(); i++) {
                Report.Result row = results.get(i);
                check.accept(
                        value.isEmpty() ? row.score() : row.values().get(value.substring(1)),
                        expected.get(i).doubleValue());
            }
        });
    }

    @Override
    public String toString() {
        return options;
    }
}
