package dev.assay;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.sun.net.httpserver.HttpServer;
import dev.assay.internal.json.Json;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Release 0.2.0 wrote these files, through make_released.py. Their rows score differently under later defaults. */
class StoredBy020Test {
    private static final Path RELEASED = Path.of("src/test/resources/released/0.2.0");

    /** A model's arithmetic may differ between processors. */
    private static final double MODEL_TOLERANCE = 1e-5;

    private final Engine engine =
            Engine.builder().plugins(RELEASED.resolve("plugin")).build();

    @AfterEach
    void close() {
        engine.close();
    }

    @ParameterizedTest
    @ValueSource(strings = {"words", "page", "unnamed", "survey", "chinese", "extraction", "thoughts", "skipped"})
    void partialResultsGiveTheirReportAlsoOnceStoredAgain(String name) throws IOException {
        Map<String, Object> released = stored("partials/" + name + "/report.json");
        Evaluator evaluator = evaluatorOf(name);
        Partial sum = sumOf(name);

        for (Partial partial : List.of(sum, Partial.fromBytes(sum.toBytes()))) {
            Map<String, Object> today = evaluator.report(partial).toMap();

            assertHolds(today, released, 0, "");
            assertThat(warnings(today)).containsAll(warnings(released));
        }
    }

    @ParameterizedTest
    @CsvSource({"page, The lamp on the", "survey, bertscore", "thoughts, Still counting"})
    void partialResultsGiveTheirPage(String name, String shown) throws IOException {
        assertThat(evaluatorOf(name).report(sumOf(name)).render(Format.HTML).replaceAll("<[^>]*>", ""))
                .contains(shown);
    }

    @ParameterizedTest
    @CsvSource({"words, answers.jsonl", "chinese, chinese.jsonl"})
    void theSignaturesReportedForPartialResultsGiveTheirScores(String name, String rows) throws IOException {
        Map<String, Object> report = evaluatorOf(name).report(sumOf(name)).toMap();

        assertSameScores(scoreBySignatures(report, rows), report, 0);
    }

    @ParameterizedTest
    @ValueSource(strings = {"answers", "chinese", "numbers"})
    void eachSignatureGivesItsScoreAndSoDoesTheSignatureThatItIsGivenToday(String rows) throws IOException {
        Map<String, Object> released = stored("signatures/" + rows + ".json");

        Map<String, Object> today = scoreBySignatures(released, rows + ".jsonl");

        assertSameScores(today, released, MODEL_TOLERANCE);
        assertSameScores(scoreBySignatures(today, rows + ".jsonl"), released, MODEL_TOLERANCE);
    }

    @Test
    void aPluginCompiledAgainstItGivesItsReport() throws IOException {
        Report report = engine.open(Request.builder()
                        .metrics("keyword_coverage")
                        .by("topic")
                        .build())
                .score(Input.file(RELEASED.resolve("plugin/rows.jsonl")));

        assertHolds(report.toMap(), stored("plugin/report.json"), 0, "");
    }

    /** The judge reads its address and its cache from the environment, so this needs a process of its own. */
    @Test
    void theJudgeFindsEveryAnswerInItsCache(@TempDir Path folder) throws Exception {
        Path cache = RELEASED.resolve("judge/cache");
        try (Stream<Path> files = Files.walk(cache)) {
            for (Path file : files.toList()) {
                Files.copy(file, folder.resolve("cache").resolve(cache.relativize(file)));
            }
        }
        AtomicInteger calls = new AtomicInteger();
        HttpServer proxy = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        proxy.createContext("/", exchange -> {
            calls.incrementAndGet();
            exchange.sendResponseHeaders(401, -1);
            exchange.close();
        });
        Map<String, Object> released = stored("judge/report.json");
        ProcessBuilder command = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-Dhttp.proxyHost=127.0.0.1",
                        "-Dhttp.proxyPort=" + proxy.getAddress().getPort(),
                        "--class-path=" + System.getProperty("java.class.path"),
                        "dev.assay.cli.Main",
                        "score",
                        RELEASED.resolve("judge/rows.jsonl").toString(),
                        "--format=json")
                .redirectError(folder.resolve("errors").toFile());
        signatures(released).forEach(signature -> command.command().add("-m=" + signature));
        command.environment().put("ASSAY_JUDGE_URL", "http://judge.invalid/v1");
        command.environment().put("XDG_CACHE_HOME", folder.resolve("cache").toString());

        proxy.start();
        try {
            Process assay = command.start();
            byte[] report = assay.getInputStream().readAllBytes();

            assertThat(assay.waitFor())
                    .as(Files.readString(folder.resolve("errors")))
                    .isZero();
            assertThat(calls).hasValue(0);
            assertHolds(Json.readObject(report, "the report"), released, 0, "");
        } finally {
            proxy.stop(0);
        }
    }

    private Evaluator evaluatorOf(String name) throws IOException {
        Path folder = RELEASED.resolve("partials").resolve(name);
        Map<String, Object> members = stored("partials/" + name + "/request.json");
        boolean html = members.remove("html") != null;
        Request request = Request.fromJson(new String(Json.toBytes(members), UTF_8)).toBuilder()
                .html(html)
                .build();
        Path survey = folder.resolve("survey.json");
        return engine.open(request, Files.exists(survey) ? Survey.fromBytes(Files.readAllBytes(survey)) : null);
    }

    private static Partial sumOf(String name) throws IOException {
        Path folder = RELEASED.resolve("partials").resolve(name);
        return Partial.fromBytes(Files.readAllBytes(folder.resolve("tally-0.json")))
                .plus(Partial.fromBytes(Files.readAllBytes(folder.resolve("tally-1.json"))));
    }

    private Map<String, Object> scoreBySignatures(Map<String, Object> report, String rows) {
        Request request = Request.builder()
                .metrics(signatures(report).toArray(String[]::new))
                .build();
        return engine.open(request).score(Input.file(RELEASED.resolve(rows))).toMap();
    }

    private static List<String> signatures(Map<String, Object> report) {
        List<String> specs = new ArrayList<>();
        results(report).forEach((key, result) -> specs.add(((Map<?, ?>) result).get("signature") + ",as=" + key));
        return specs;
    }

    private static Map<?, ?> results(Map<String, Object> report) {
        return (Map<?, ?>) report.get("metrics");
    }

    /** Returns each warning's code, count and rows. Its words may change. */
    private static List<String> warnings(Map<String, Object> report) {
        return ((List<?>) report.get("warnings"))
                .stream()
                        .map(warning -> Stream.of("code", "count", "rows")
                                .map(member -> String.valueOf(((Map<?, ?>) warning).get(member)))
                                .collect(Collectors.joining(" ")))
                        .toList();
    }

    private static Map<String, Object> stored(String name) throws IOException {
        return Json.readObject(Files.readAllBytes(RELEASED.resolve(name)), name);
    }

    private static void assertSameScores(Map<String, Object> today, Map<String, Object> expected, double tolerance) {
        assertThat(results(expected)).isNotEmpty();
        results(expected).forEach((key, result) -> {
            for (String member : List.of("score", "values")) {
                assertHolds(
                        ((Map<?, ?>) results(today).get(key)).get(member),
                        ((Map<?, ?>) result).get(member),
                        result.toString().contains("model=") ? tolerance : 0,
                        key + "/" + member);
            }
        });
    }

    /** Today's report may have more members. Signatures and warnings are checked apart, and messages may be reworded. */
    private static void assertHolds(Object today, Object released, double tolerance, String path) {
        if (path.matches(".*/(signature|warnings|message)")) {
            assertThat(today).as(path).isNotNull();
        } else if (released instanceof Map<?, ?> members) {
            assertThat(today).as(path).isInstanceOf(Map.class);
            members.forEach(
                    (name, value) -> assertHolds(((Map<?, ?>) today).get(name), value, tolerance, path + "/" + name));
        } else if (released instanceof List<?> items) {
            // Gates belong to today's request and not to what was stored, and each now implies max_lost.
            assertThat((List<?>) today).as(path).hasSize(items.size() + (path.equals("/gates") ? 1 : 0));
            for (int i = 0; i < items.size(); i++) {
                assertHolds(((List<?>) today).get(i), items.get(i), tolerance, path + "/" + i);
            }
        } else if (released instanceof Number number && today instanceof Number found) {
            assertThat(found.doubleValue())
                    .as(path)
                    .isCloseTo(number.doubleValue(), within(tolerance * Math.max(1, Math.abs(number.doubleValue()))));
        } else {
            assertThat(today).as(path).isEqualTo(released);
        }
    }
}
