package dev.assay;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.assay.wire.Wire;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Release 0.1.0 wrote these files. Today's output may have more members than they do, and no fewer. */
class ReleaseTest {
    private static final Path RELEASED = Path.of("src/test/resources/released/0.1.0");
    private static final Path OLD = RELEASED.resolve("old.jsonl");

    private final Engine engine = Engine.builder().build();

    @AfterEach
    void close() {
        engine.close();
    }

    @Test
    void reproducesAReportAndItsRows() throws IOException {
        ByteArrayOutputStream rows = new ByteArrayOutputStream();
        Request request = Request.builder()
                .metrics("bleu,chrf,rouge1,wer:compat=jiwer,mrr@3")
                .by("topic")
                .ci(true)
                .build();

        Report report = engine.open(request).score(Input.file(OLD), RowListener.writing(rows, Format.JSON));

        assertHolds(report.toMap(), stored("report.json"), 0, "");
        assertThat(rows.toString(UTF_8)).isEqualTo(Files.readString(RELEASED.resolve("rows.jsonl")));
    }

    @Test
    void reproducesAComparison() throws IOException {
        Comparison comparison = engine.open(
                        Request.builder().metrics("bleu,rougeL,ter").by("topic").build())
                .compare(List.of(Input.file(OLD), Input.file(RELEASED.resolve("new.jsonl"))));
        assertHolds(comparison.toMap(), stored("comparison.json"), 0, "");
    }

    /** Two of the metrics run a model, whose arithmetic may differ between processors. */
    @Test
    void theSignatureOfEveryMetricGivesItselfAndItsScore() throws IOException {
        Map<String, Object> released = stored("signatures.json");
        List<String> args = new ArrayList<>();
        ((Map<?, ?>) released.get("metrics"))
                .forEach((key, result) -> args.add(((Map<?, ?>) result).get("signature") + ",as=" + key));
        assertThat(args).hasSize(30);
        assertHolds(
                Assay.metrics(args.toArray(String[]::new)).score(OLD).toMap().get("metrics"),
                released.get("metrics"),
                1e-5,
                "");
    }

    @Test
    void mergesShardsWithAPrepassAndGroups() throws IOException {
        Survey survey =
                Survey.fromBytes(bytes("shards/survey-0.json")).plus(Survey.fromBytes(bytes("shards/survey-1.json")));
        Request request = Request.builder()
                .metrics(
                        "bleu", "bertscore:model=../../metrics/bertscore/src/test/resources/tiny/bert,layer=2,idf=true")
                .by("topic")
                .ci(true)
                .html(true)
                .build();

        try (Evaluator evaluator = engine.open(request, survey)) {
            Report report = evaluator.report(shard("shards/tally-0.json").plus(shard("shards/tally-1.json")));

            assertHolds(report.toMap(), stored("shards/report.json"), 0, "");
            assertThat(report.render(Format.HTML)).contains("bertscore", "birds");
            // What today's code makes of the same rows under the stored counts.
            assertThat(evaluator.report(evaluator.tally(Input.file(OLD))).score("bertscore"))
                    .isCloseTo(report.score("bertscore"), within(1e-5));
        }
    }

    @Test
    void mergesShardsWhoseRowsAreInBucketsAlsoOnceStoredAgain() throws IOException {
        try (Evaluator evaluator =
                engine.open(Request.builder().metrics("wer").ci(true).build())) {
            Partial sum = shard("buckets/tally-0.json").plus(shard("buckets/tally-1.json"));

            assertHolds(
                    evaluator.report(Partial.fromBytes(sum.toBytes())).toMap(), stored("buckets/report.json"), 0, "");
        }
    }

    @Test
    void takesAnAssayJson() throws IOException {
        Request request = Request.fromJson(Files.readString(RELEASED.resolve("assay.json")));
        List<Object> rows = new ArrayList<>();
        for (String line : Files.readAllLines(OLD)) {
            rows.add(Wire.read(line.replace("\"prediction\"", "\"output\"").getBytes(UTF_8), "a row"));
        }

        try (Evaluator evaluator = engine.open(request)) {
            Report report = evaluator.score(
                    Input.stream("rows.json", new ByteArrayInputStream(Wire.write(Map.of("rows", rows)))));

            assertHolds(report.toMap(), stored("assay-json-report.json"), 0, "");
        }
    }

    private static double[] ends(Object interval) {
        return ((List<?>) interval)
                .stream().mapToDouble(end -> ((Number) end).doubleValue()).toArray();
    }

    private static Partial shard(String name) throws IOException {
        return Partial.fromBytes(bytes(name));
    }

    private static byte[] bytes(String name) throws IOException {
        return Files.readAllBytes(RELEASED.resolve(name));
    }

    private static Map<String, Object> stored(String name) throws IOException {
        return Wire.read(bytes(name), name);
    }

    private static void assertHolds(Object today, Object released, double tolerance, String path) {
        if (path.matches(".*/metrics/(wer|ter)/ci95")) {
            // Release 0.1.0 gave plain percentiles, which cover too seldom on a scale with no top. See CoverageTest.
            double[] now = ends(today);
            double[] then = ends(released);
            // A group has about a dozen rows, on which the two methods differ most.
            double widths = path.startsWith("/groups/") ? 1 : 0.5;
            assertThat(now).as(path).containsExactly(then, within(widths * (then[1] - then[0])));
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
        } else if (path.endsWith("/name") || path.matches("/warnings/\\d+/message")) {
            // A name has its folder before it, and a comparison's warning the systems that it concerns.
            assertThat(today.toString()).endsWith((String) released);
        } else {
            assertThat(today).as(path).isEqualTo(released);
        }
    }
}
