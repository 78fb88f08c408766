package dev.assay.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Every metric and tokeniser that needs no model gives what the command line gives on the JVM. */
class MetricsIT {
    private static final String PIECES = "../../metrics/spm/src/test/resources/unigram.model";
    private static final String ROWS = """
            [{"prediction": "The car left at nine.", "references": ["The auto leaves at nine."],
              "logprobs": [-0.5, -2], "ranking": ["a", "b"], "relevant": ["b"]},
             {"prediction": "배가 항구를 떠났다 船が港を出る", "references": ["배는 아침 항구에서 떠났다 船は港を出た"],
              "logprobs": [-0.1], "ranking": ["a", "b"], "relevant": ["a", "c"]},
             {"prediction": "0.75", "references": ["3/4"], "logprobs": [-3], "ranking": ["c"], "relevant": ["a"]}]""";

    @TempDir
    static Path folder;

    private static Server server;

    @BeforeAll
    static void start() throws Exception {
        server = Server.listening(Map.of("ASSAY_MODELS", PIECES));
    }

    @AfterAll
    static void stop() throws Exception {
        server.close();
    }

    @Test
    void everyMetric() throws Exception {
        List<String> ids = new ArrayList<>(commandLine("metrics").get("metrics").findValuesAsText("id"));
        ids.removeAll(List.of("bertscore", "similarity", "judge"));
        ids.removeAll(List.of("json_match", "tool_calls")); // Their references are JSON: see structuredAnswers.
        assertThat(ids).contains("meteor", "numeric_match", "ndcg");
        String specs = String.join(",", ids);

        assertThat(score(specs).ok()).isEqualTo(expected(specs));
    }

    @ParameterizedTest
    @ValueSource(strings = {"ko-mecab", "ja-mecab", "spm,spm_model=" + PIECES})
    void everyTokeniserWithData(String tokenizer) throws Exception {
        String specs = "bleu:tokenize=" + tokenizer + ",rouge2:tokenize=" + tokenizer;
        Server.Reply reply = score(specs);
        assumeFalse(
                reply.response().body().contains("is not installed") && System.getenv("CI") == null,
                "this test needs the dictionaries: see docs/metrics/tokenizers.md");

        assertThat(reply.ok()).isEqualTo(expected(specs));
    }

    @Test
    void structuredAnswers() throws Exception {
        JsonNode report = server.score("""
                        {"metrics": ["json_match", "tool_calls"],
                         "rows": [{"prediction": "[{\\"name\\": \\"tide\\"}]", "reference": [{"name": "tide"}]}]}""").ok();

        assertThat(report.at("/metrics/json_match/score").asDouble()).isEqualTo(1);
        assertThat(report.at("/metrics/tool_calls/score").asDouble()).isEqualTo(1);
    }

    @Test
    void anExtractedAnswer() throws Exception {
        JsonNode report = server.score("""
                        {"metrics": ["numeric_match"], "extract": ["regex:= (.+)", "last-number"],
                         "rows": [{"prediction": "So x = 0.75.", "reference": "3/4"}]}""").ok();

        assertThat(report.at("/metrics/numeric_match/score").asDouble()).isEqualTo(1);
    }

    private static Server.Reply score(String specs) {
        return server.score("{\"metrics\": \"" + specs + "\", \"rows\": " + ROWS + "}");
    }

    private static JsonNode expected(String specs) throws Exception {
        return commandLine(
                "score", Files.writeString(folder.resolve("rows.json"), ROWS).toString(), "-m", specs);
    }

    private static JsonNode commandLine(String... arguments) throws Exception {
        return Server.JSON.readTree(CommandLine.run(folder, List.of(arguments), "--format", "json"));
    }
}
