package dev.assay.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs the tiny models of the metrics' own tests, for which the Python tools gave the expected scores. */
class ModelsIT {
    private static final String PACKAGED = "../tests/src/test/resources/packaged/";
    private static final String BERT = "../../metrics/bertscore/src/test/resources/tiny/bert";
    private static final String GPT2 = "../../metrics/models/src/test/resources/tiny/gpt2";

    private static Server server;

    @BeforeAll
    static void start() throws Exception {
        server = Server.listening(Map.of("ASSAY_MODELS", BERT + "," + GPT2));
        Await.until("it is ready", () -> {
            assertThat(server.log()).doesNotContain("Not ready");
            return server.get("/q/health/ready").status() == 200;
        });
    }

    @AfterAll
    static void stop() throws Exception {
        server.close();
    }

    @Test
    void readyMeansThatEveryAllowedModelIsLoaded() throws Exception {
        assertThat(server.get("/q/health/ready").ok().findPath("models_loaded").asInt())
                .isEqualTo(2);
        assertThat(server.get("/").response().body()).contains("perplexity:model=" + GPT2);
    }

    @ParameterizedTest
    @CsvSource({"bertscore, bertscore, 'bert,layer=2'", "perplexity, models, 'gpt2,bos=true'"})
    void scoresAsThePythonToolsDo(String metric, String module, String model) throws Exception {
        assertGolden(server, metric, module, model);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            bertscore  | bertscore | ,layer=2 | roberta deberta deberta-v2 deberta-v3
            perplexity | models    | ,bos=true | qwen2 qwen3 llama3 mistral gemma3 gpt-neox
            classifier | classifier | ,label=LABEL_0,pair=prompt | bert deberta
            """)
    void runsEveryOtherFamily(String metric, String module, String options, String families) throws Exception {
        String tiny = "../../metrics/" + module + "/src/test/resources/tiny/";
        try (Server other = Server.listening(Map.of("ASSAY_MODELS", tiny + families.replace(" ", "," + tiny)))) {
            for (String family : families.split(" ", -1)) {
                assertGolden(other, metric, module, family + options);
            }
        }
    }

    @ParameterizedTest
    @CsvFileSource(files = PACKAGED + "models.txt", delimiter = ' ')
    void scoresAsTheCommandLineDoes(String file, String specs, @TempDir Path folder) throws Exception {
        Path rows = Path.of(PACKAGED, file).toAbsolutePath();
        JsonNode expected = Server.JSON.readTree(
                CommandLine.run(folder, List.of("score", rows.toString(), "-m", specs), "--format", "json"));
        String models = Pattern.compile("(?<=model=)[^,]+")
                .matcher(specs)
                .results()
                .map(MatchResult::group)
                .collect(Collectors.joining(","));

        try (Server other = Server.listening(Map.of("ASSAY_MODELS", models))) {
            JsonNode report = other.score("{\"metrics\": \"" + specs + "\", \"rows\": " + Files.readString(rows) + "}")
                    .ok();
            assertThat(expected.get("metrics")).isNotEmpty();
            expected.get("metrics")
                    .properties()
                    .forEach(metric -> assertThat(report.at("/metrics/" + metric.getKey() + "/score")
                                    .asDouble())
                            .as(metric.getKey())
                            .isCloseTo(metric.getValue().get("score").asDouble(), withinPercentage(0.01)));
        }
    }

    @Test
    void scoresSimilarityAsSentenceTransformersDoes() throws Exception {
        JsonNode golden = Server.JSON.readTree(
                Files.readAllLines(Path.of("../../metrics/similarity/src/test/resources/variants.jsonl"))
                        .get(0));
        assertRows(server, "similarity", "model=" + BERT, golden.get("rows"), golden.get("scores"));
    }

    private static void assertGolden(Server server, String metric, String module, String model) throws Exception {
        String resources = "../../metrics/" + module + "/src/test/resources/";
        JsonNode golden = Server.JSON.readTree(Files.readAllLines(Path.of(resources, "golden.jsonl")).stream()
                .filter(line -> line.contains("/tiny/" + model + "\""))
                .findFirst()
                .orElseThrow());
        String options = "model=" + resources + "tiny/" + model;
        assertRows(
                server,
                metric,
                options,
                golden.get("rows"),
                golden.get("scores").get(""));
    }

    private static void assertRows(Server server, String metric, String options, JsonNode input, JsonNode expected)
            throws Exception {
        String spec = metric + ":" + options;
        JsonNode rows = server.score(Server.JSON.writeValueAsString(
                        Map.of("metrics", List.of(spec), "rows", input, "per_row", true)))
                .ok()
                .get("per_row");
        assertThat(rows).hasSameSizeAs(expected).isNotEmpty();
        for (int i = 0; i < rows.size(); i++) {
            assertThat(rows.get(i).get(metric).asDouble())
                    .as(spec)
                    .isCloseTo(expected.get(i).asDouble(), withinPercentage(0.01));
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "bertscore",
                "bertscore:lang=zh",
                "classifier:model=unitary/toxic-bert,label=toxic",
                "bertscore:model=roberta-base",
                "bertscore:layer=1,model=" + BERT + "/../roberta",
                "perplexity:model=../../metrics/models/src/test/resources/tiny/qwen2"
            })
    void refusesAModelOrAFolderThatIsNotListed(String spec) throws Exception {
        assertThat(server.score(ApiIT.CAT.replace("bleu", spec)).error(400, "bad-request"))
                .contains("is not allowed here", "ASSAY_MODELS");
    }
}
