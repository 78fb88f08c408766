package dev.assay.lambda;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.api.Members;
import dev.assay.internal.json.Json;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@EnabledOnOs(value = OS.LINUX, disabledReason = "Lambda's runtime client is built for Linux only")
class InlineRequestIT {
    /** Three of four words match on each side, so ROUGE-1 is 0.75. */
    private static final String ROW = "{\"prediction\": \"고양이 sat on mats\", \"reference\": \"고양이 sat on rugs\"}";

    private static PackagedFunction function;

    @BeforeAll
    static void start(@TempDir Path folder) throws IOException {
        function = new PackagedFunction(folder, Map.of("ASSAY_METRICS", "rouge1,rouge2"));
    }

    @AfterAll
    static void stop() {
        function.close();
    }

    @Test
    void scoresRows() throws Exception {
        Map<String, Object> report =
                function.invoke("{\"metrics\": [\"rouge1\", \"bleu\"], \"per_row\": true, \"rows\": [" + ROW + "]}");
        assertThat(Json.members(report).object("metrics").names()).containsExactly("rouge1", "bleu");
        assertThat(number(report, "metrics", "rouge1", "score")).isEqualTo(0.75);
        assertThat(number(Json.members(report).list("per_row").get(0), "rouge1"))
                .isEqualTo(0.75);
    }

    @Test
    void measuresAgreementWithLabels() throws Exception {
        // The judge passes five of the six rows that people passed.
        String rows = "{\"judge\": 1, \"ok\": 1},".repeat(5) + "{\"judge\": 0, \"ok\": 0},".repeat(4)
                + "{\"judge\": 0, \"ok\": 1}";
        Map<String, Object> agreement =
                function.invoke("{\"metrics\": \"value:field=judge\", \"human\": \"ok\", \"rows\": [" + rows + "]}");
        assertThat(number(agreement, "metrics", "judge", "true_positive_rate", "value"))
                .isEqualTo(5 / 6.0);
        assertThat(code(function.invoke("{\"human\": \"ok\"}"))).isEqualTo("bad-request");
    }

    @Test
    void fallsBackOnTheConfiguredMetrics() throws Exception {
        assertThat(Json.members(function.invoke(request(ROW))).object("metrics").names())
                .containsExactly("rouge1", "rouge2");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"rows": [                                  | bad-input   | malformed JSON
            []                                          | bad-input   | must be a JSON object
            {}                                          | bad-request | no "rows"
            {"rows": []}                                | bad-input   | no rows
            {"rows": [{}], "metric": "bleu"}            | bad-request | metrics
            {"rows": [{}], "metrics": ["blue"]}         | bad-request | bleu
            {"rows": [{"prediction": "a"}]}             | bad-row     | references
            """)
    void answersABadRequestWithAnError(String payload, String code, String hint) throws Exception {
        Members error = Json.members(function.invoke(payload)).object("error");
        assertThat(error.text("code")).isEqualTo(code);
        assertThat(error.text("message")).contains(hint);
    }

    @Test
    void refusesWhatLambdaCouldNotCarry() throws Exception {
        assertThat(code(function.invoke(request(ROW) + " ".repeat(6 << 20)))).isEqualTo("too-large");
        String rows = String.join(",", Collections.nCopies(40_000, ROW));
        assertThat(code(function.invoke("{\"metrics\": \"rouge\", \"per_row\": true, \"rows\": [" + rows + "]}")))
                .isEqualTo("too-large");
    }

    @Test
    void reportsItsDeadline() throws Exception {
        assertThat(code(function.invoke(request(ROW), 0))).isEqualTo("deadline");
    }

    @Test
    void logsFiguresAndNoText() throws Exception {
        function.invoke("{\"by\": \"prediction\", \"metrics\": \"rouge1:as=logged\", \"rows\": [" + ROW + "]}");
        function.invoke("{\"rows\": [mats]}");
        assertThat(function.log()).doesNotContain("mats");
        String line = function.log()
                .lines()
                .filter(each -> each.contains("Score.logged"))
                .findFirst()
                .orElseThrow();
        Map<String, Object> logged = Json.readObject(line.getBytes(UTF_8), "the log");
        Members directive =
                Json.members(logged).object("_aws").objects("CloudWatchMetrics").get(0);
        assertThat(directive.objects("Metrics"))
                .extracting(metric -> metric.text("Name"))
                .containsExactly("Time", "Rows", "SkippedRows", "Score.logged");
        assertThat(number(logged, "Rows")).isEqualTo(1);
        assertThat(number(logged, "Score.logged")).isEqualTo(0.75);
    }

    private static String request(String rows) {
        return "{\"rows\": [" + rows + "]}";
    }

    private static String code(Map<String, Object> answer) {
        return Json.members(answer).object("error").text("code");
    }

    private static double number(Object tree, String... path) {
        Object node = tree;
        for (String name : path) {
            node = ((Map<?, ?>) node).get(name);
        }
        return ((Number) node).doubleValue();
    }
}
