package dev.assay.server;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Each of 40 rows is one word, right or wrong, so an error rate is a count by hand. */
class ContestsIT {
    private static Server server;

    @BeforeAll
    static void start() throws Exception {
        server = Server.listening(Map.of());
    }

    @AfterAll
    static void stop() throws Exception {
        server.close();
    }

    @Test
    void comparesAndFailsAGateWithoutAnErrorStatus() throws Exception {
        String request = json("{'metrics': ['wer'], 'fail_on_regression': true, 'systems': [" + system("old", 4) + ","
                + system("new", 20) + "]}");

        JsonNode comparison = server.post("/v1/compare", request).ok();

        assertThat(comparison.at("/systems/1/name").asText()).isEqualTo("new");
        assertThat(comparison.at("/systems/1/metrics/wer/delta").asDouble()).isEqualTo(0.5 - 0.1);
        assertThat(comparison.get("gates").findValuesAsText("gate")).containsExactly("max_lost", "fail_on_regression");
        assertThat(comparison.get("gates").findValuesAsText("passed")).containsExactly("true", "false");
        assertThat(server.violations("Request", Server.JSON.readTree(request))).isEmpty();
        assertThat(server.violations("Comparison", comparison)).isEmpty();
    }

    @Test
    void measuresAgreementWithLabels() throws Exception {
        StringBuilder rows = new StringBuilder("{'model': 'a', 'judge': 1, 'length': 3}");
        for (int i = 0; i < 12; i++) {
            rows.append(", {'model': 'm" + i % 3 + "', 'judge': " + (i < 4 ? 0 : 1) + ", 'length': " + i + ", 'ok': "
                    + (i >= 5) + "}");
        }
        String request = json("{'metrics': ['value:field=judge', 'value:field=length'], 'human': 'ok',"
                + " 'systems_from': 'model', 'per_row': true, 'rows': [" + rows + "]}");

        JsonNode agreement = server.post("/v1/agree", request).ok();

        assertThat(agreement.at("/metrics/judge/true_negative_rate/value").asDouble())
                .isEqualTo(4 / 5.0);
        assertThat(agreement.at("/metrics/length/auc/value").asDouble()).isEqualTo(1);
        assertThat(agreement.get("per_row")).hasSize(13);
        assertThat(server.violations("Request", Server.JSON.readTree(request))).isEmpty();
        assertThat(server.violations("Agreement", agreement)).isEmpty();
        assertThat(server.post("/v1/agree", request.replace("\"per_row\": true", "\"max_lost\": 0"))
                        .error(400, "bad-request"))
                .contains("max_lost", "no meaning");
    }

    @Test
    void ranksListedSystemsAndThoseOfOneList() throws Exception {
        JsonNode ranking = server.post(
                        "/v1/rank",
                        json("{'metrics': ['wer'], 'systems': [" + system("c", 30) + "," + system("a", 1) + ","
                                + system("b", 2) + "]}"))
                .ok();

        assertThat(ranking.get("systems").findValuesAsText("name")).containsExactly("a", "b", "c");
        assertThat(ranking.get("systems").findValuesAsText("cluster")).containsExactly("1", "1", "2");
        assertThat(server.violations("Ranking", ranking)).isEmpty();
        assertThat(server.post(
                                "/v1/rank",
                                json("{'metrics': ['wer'], 'systems_from': 'model', 'rows': [" + rows("c", 30) + ","
                                        + rows("a", 1) + "," + rows("b", 2) + "]}"))
                        .ok()
                        .get("pairs"))
                .isEqualTo(ranking.get("pairs"));
    }

    @Test
    void gatesAScore() throws Exception {
        JsonNode report = server.score(
                        json("{'metrics': ['wer'], 'fail_over': {'wer': 0.1}, 'rows': [" + rows("a", 4) + "]}"))
                .ok();

        assertThat(report.at("/gates/0/passed").toString()).isEqualTo("true");
        assertThat(server.violations("Report", report)).isEmpty();
    }

    @Test
    void saysWhatShapeEachRouteTakes() throws Exception {
        String two = json("{'systems': [" + system("a", 1) + "," + system("b", 1) + "]}");

        assertThat(server.score(two).error(400, "bad-request")).contains("compare or rank");
        assertThat(server.post("/v1/compare", ApiIT.CAT).error(400, "bad-request"))
                .contains("\"systems\"");
        assertThat(server.post("/v1/rank", two.replace("\"b\"", "\"a\"")).error(400, "bad-request"))
                .contains("its own name");
        assertThat(server.post("/v1/rank", json("{'systems': [" + system("a", 1) + ", {'input': 'rows.jsonl'}]}"))
                        .error(400, "bad-request"))
                .contains("system 2");
        assertThat(server.post("/v1/compare", two.replaceFirst("prediction", "guess"))
                        .error(400, "bad-row"))
                .contains("a", "row 1");
    }

    private static String system(String name, int wrong) {
        return "{'name': '" + name + "', 'rows': [" + rows(name, wrong) + "]}";
    }

    private static String rows(String name, int wrong) {
        return IntStream.range(0, 40)
                .mapToObj(i -> "{'id': %d, 'model': '%s', 'prediction': '%s', 'reference': 'yes'}"
                        .formatted(i, name, i < wrong ? "no" : "yes"))
                .collect(Collectors.joining(","));
    }

    private static String json(String text) {
        return text.replace('\'', '"');
    }
}
