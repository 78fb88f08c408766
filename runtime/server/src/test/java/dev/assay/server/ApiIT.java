package dev.assay.server;

import static java.net.http.HttpRequest.BodyPublishers.ofByteArray;
import static java.net.http.HttpRequest.BodyPublishers.ofInputStream;
import static java.net.http.HttpRequest.BodyPublishers.ofString;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.Setting;
import java.io.ByteArrayInputStream;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ApiIT {
    static final String CAT = """
            {"metrics": ["bleu", "rouge1"], "rows": [{"prediction": "the cat sat on the mat", "reference": "the cat is on the mat"}]}""";

    private static final int LIMIT = 10 << 20;
    private static final String FULL = """
            {"metrics": ["rouge1:as=words"], "per_row": true, "by": "topic", "ci": true, "on_error": "skip",
             "rows": [{"id": "하나", "topic": "ko", "prediction": "바람이 분다", "references": ["바람이 차다"]},
                      {"id": 2, "topic": "en", "references": ["no prediction"]},
                      {"id": 3, "topic": "en", "prediction": "a b", "references": ["a b"]}]}""";

    private static Server server;

    @BeforeAll
    static void start() throws Exception {
        server = Server.listening(Map.of("ASSAY_TOKEN", "open-sesame"), "-Xmx256m");
    }

    @AfterAll
    static void stop() throws Exception {
        server.close();
    }

    @AfterEach
    void nothingThatAClientSendsIsLogged() throws Exception {
        assertThat(server.log().lines()).singleElement().asString().contains("Listening on");
    }

    @Test
    void scoresAsWorkedByHand() throws Exception {
        JsonNode report = server.score(CAT).ok();
        // 5 of 6 words, 3 of 5 pairs, 1 of 4 triples, and half a match for none of 3.
        double bleu = 100 * Math.pow(5.0 / 6 * 3 / 5 * 1 / 4 * 0.5 / 3, 0.25);
        assertThat(report.at("/metrics/bleu/score").asDouble()).isCloseTo(bleu, within(1e-9));
        assertThat(report.at("/metrics/rouge1/score").asDouble()).isCloseTo(5.0 / 6, within(1e-12));
    }

    @Test
    void honoursTheSettings() throws Exception {
        JsonNode report = server.score(FULL).ok();
        assertThat(report.get("skipped").asInt()).isEqualTo(1);
        assertThat(report.at("/metrics/words/score").asDouble()).isEqualTo(0.75);
        assertThat(report.at("/metrics/words/ci95").toString()).isEqualTo("[0.5,1]");
        assertThat(report.at("/groups/ko/metrics/words/score").asDouble()).isEqualTo(0.5);
        assertThat(report.at("/per_row/0/id").asText()).isEqualTo("하나");
        assertThat(report.at("/per_row/1/row").asInt()).isEqualTo(3);
    }

    @Test
    void everyTextMetricRuns() throws Exception {
        for (JsonNode metric : server.get("/v1/metrics").ok().get("metrics")) {
            String id = metric.get("id").asText();
            if (metric.get("required_fields").toString().contains("references")
                    && !id.matches("bertscore|similarity")) {
                String text = id.matches("numeric_match|json_match")
                        ? "10"
                        : "one two three four five six seven eight nine ten";
                JsonNode report = server.score("""
                        {"metrics": ["%s"], "rows": [{"prediction": "%s", "reference": "%s"}]}""".formatted(id, text, text)).ok();
                double best = metric.at(metric.get("higher_is_better").asBoolean() ? "/range/1" : "/range/0")
                        .asDouble();
                // METEOR charges even a perfect match for its one chunk: 0.5 * (1 chunk / 10 words)^3.
                double penalty = id.equals("meteor") ? 0.0005 : 0;
                assertThat(report.get("metrics").get(id).get("score").asDouble(-1))
                        .as(id)
                        .isCloseTo(best - penalty, within(1e-9));
            }
        }
    }

    @Test
    void readsJsonWhateverTheContentTypeSays() throws Exception {
        Server.Reply reply = Server.send(server.request("/v1/score")
                .header("Content-Type", "application/x-www-form-urlencoded")
                .expectContinue(true)
                .POST(ofString(CAT)));
        assertThat(reply.ok()).isEqualTo(server.score(CAT).ok());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ''                                                                   | bad-input   | JSON object
            {"rows": [                                                           | bad-input   | malformed JSON
            {"rows": []}                                                         | bad-input   | no rows
            {}                                                                   | bad-request | "rows"
            {"metric": ["bleu"], "rows": []}                                     | bad-request | metrics
            {"metrics": ["blue"], "rows": []}                                    | bad-request | bleu
            {"input": "examples/answers.jsonl"}                                  | bad-request | unknown member "input"
            {"input": "s3://bucket/key", "output": "s3://bucket/out/"}           | bad-request | unknown member "input"
            {"metrics": ["perplexity:model=gpt2"], "rows": [{"prediction": "a"}]} | bad-request | model
            """)
    void refusesABadRequest(String body, String code, String message) throws Exception {
        assertThat(server.score(body).error(400, code)).contains(message);
    }

    @Test
    void namesABadRow() throws Exception {
        Server.Reply reply = server.score(FULL.replace("skip", "fail"));
        assertThat(reply.error(400, "bad-row")).contains("prediction");
        assertThat(reply.json().at("/error/row").asInt()).isEqualTo(2);
    }

    @Test
    void refusesTextThatIsNotUtf8() throws Exception {
        byte[] latin = CAT.replace("cat", "café").getBytes(ISO_8859_1);
        assertThat(Server.send(server.request("/v1/score").POST(ofByteArray(latin)))
                        .error(400, "bad-input"))
                .contains("UTF-8");
    }

    @Test
    void shortensAnErrorThatQuotesALongText() throws Exception {
        assertThat(server.score("{\"metrics\": [\"" + "x".repeat(20_000) + "\"]}")
                        .error(400, "bad-request"))
                .hasSizeLessThan(2100);
    }

    @Test
    void answersAWrongPathOrMethodInJson() throws Exception {
        assertThat(server.get("/v1/scores").error(404, "not-found")).contains("POST /v1/score");
        assertThat(server.get("/v1/score").error(405, "bad-request")).contains("POST /v1/score");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "Bearer", "Bearer open", "Bearer open-sesame2", "Basic open-sesame", "open-sesame"})
    void refusesAWrongToken(String authorization) throws Exception {
        for (String path : List.of("/v1/score", "/v1/metrics", "/explain", "/q/openapi", "/q/health/../../v1/score")) {
            var request = server.anonymous(path).POST(ofString(CAT));
            Server.Reply reply =
                    Server.send(authorization.isEmpty() ? request : request.header("Authorization", authorization));
            assertThat(reply.error(401, "unauthorized")).contains("Bearer");
            assertThat(reply.header("WWW-Authenticate")).isEqualTo("Bearer");
        }
    }

    @Test
    void probesNeedNoToken() throws Exception {
        assertThat(Server.send(server.anonymous("/q/health/live"))
                        .ok()
                        .get("status")
                        .asText())
                .isEqualTo("UP");
        assertThat(Server.send(server.anonymous("/q/health/ready"))
                        .ok()
                        .findPath("metrics")
                        .asInt())
                .isEqualTo(server.get("/v1/metrics").ok().get("metrics").size());
    }

    @Test
    void takesABodyAtTheLimitAndRefusesOneByteMore() throws Exception {
        assertThat(server.score(padded(LIMIT)).ok().get("rows").asInt()).isEqualTo(1);
        assertThat(server.score(padded(LIMIT + 1)).error(413, "too-large")).contains("10 MiB");
        byte[] undeclared = padded(LIMIT + 1).getBytes(UTF_8);
        assertThat(Server.send(server.request("/v1/score")
                                .POST(ofInputStream(() -> new ByteArrayInputStream(undeclared))))
                        .error(413, "too-large"))
                .contains("10 MiB");
    }

    @Test
    void refusesAnOversizedBodyBeforeItIsSent() throws Exception {
        try (Socket socket = server.openRequest(Integer.MAX_VALUE, "Expect: 100-continue\r\n")) {
            assertThat(Server.readThrough(socket, "}}")).startsWith("HTTP/1.1 413");
        }
    }

    @Test
    void aClientThatSendsEverythingFirstStillGetsTheRefusal() throws Exception {
        try (Socket socket = server.openRequest(3 * LIMIT, "")) {
            socket.getOutputStream().write(new byte[3 * LIMIT]);
            assertThat(Server.readThrough(socket, "}}")).startsWith("HTTP/1.1 413");
        }
    }

    @Test
    void refusesASmallBodyThatWouldFillTheHeap() throws Exception {
        assertThat(server.score("{\"rows\": [" + "1,".repeat(4_000_000) + "1]}").error(413, "too-large"))
                .contains("larger heap");
        String row = "{\"prediction\":\"a\",\"reference\":\"a\"}";
        String manyResults = "{\"per_row\": true, \"rows\": [" + (row + ",").repeat(50_000) + row + "]}";
        assertThat(server.score(manyResults).error(413, "too-large")).contains("larger heap");
    }

    @Test
    void uploadsThatFillTheMemoryGet429AndGiveItBackWhenAbandoned() throws Exception {
        List<Socket> uploads = new ArrayList<>();
        try {
            for (int i = 0; i < 6; i++) {
                uploads.add(server.openRequest(LIMIT, ""));
                uploads.get(i).getOutputStream().write(new byte[LIMIT - 1]);
            }
            List<Socket> answered = new ArrayList<>();
            Await.until("an upload is refused", () -> {
                for (Socket upload : uploads) {
                    if (upload.getInputStream().available() > 0) {
                        answered.add(upload);
                    }
                }
                return !answered.isEmpty();
            });
            assertThat(Server.readThrough(answered.get(0), "}}"))
                    .startsWith("HTTP/1.1 429")
                    .containsIgnoringCase("Retry-After: 1")
                    .contains("overloaded");
            server.get("/q/health/ready").ok();
        } finally {
            for (Socket upload : uploads) {
                upload.close();
            }
        }
        Await.until(
                "a large request fits again", () -> server.score(padded(LIMIT)).status() == 200);
    }

    @Test
    void openApiDescribesTheRealRequestsAndReplies() throws Exception {
        assertThat(server.violations("Request", Server.JSON.readTree(FULL))).isEmpty();
        assertThat(server.violations("Report", server.score(FULL).ok())).isEmpty();
        assertThat(server.violations("Catalogue", server.get("/v1/metrics").ok()))
                .isEmpty();
        assertThat(server.violations(
                        "Error", server.score(FULL.replace("skip", "fail")).json()))
                .isEmpty();
        assertThat(server.violations("Request", Server.JSON.readTree(FULL.replace("per_row", "per_line"))))
                .isNotEmpty();
        assertThat(server.violations("Report", server.get("/v1/metrics").ok())).isNotEmpty();
    }

    @Test
    void openApiListsEveryMetricAndOption() throws Exception {
        JsonNode document = server.get("/q/openapi?format=json").ok();
        assertThat(document.at("/security/0").has("token")).isTrue();
        String specs = document.at("/components/schemas/MetricSpec/description").asText();
        assertThat(specs).contains("`max_ngram_order`", "default `4`");
        for (JsonNode metric : server.get("/v1/metrics").ok().get("metrics")) {
            assertThat(specs).contains("**" + metric.get("id").asText() + "**");
            metric.get("options")
                    .forEach(option ->
                            assertThat(specs).contains(option.get("description").asText()));
        }
    }

    @Test
    void openApiHasEverySettingThatJsonTakes() throws Exception {
        JsonNode members = server.get("/q/openapi?format=json").ok().at("/components/schemas/Request/properties");

        for (Setting setting : Setting.values()) {
            assertThat(members.path(setting.key()).path("description").asText())
                    .isEqualTo(setting.inJson() ? setting.help() : "");
        }
        assertThat(members.at("/on_error/default").asText()).isEqualTo("fail");
        assertThat(members.at("/metrics/items/$ref").asText()).isEqualTo("#/components/schemas/MetricSpec");
        assertThat(server.violations("Request", Server.JSON.readTree("{\"where\": {\"fold\": [1, \"b\"]}}")))
                .isEmpty();
        for (String wrong : List.of("{\"match\": \"id\"}", "{\"max_lost\": 5}", "{\"max_drop\": {\"bleu\": \"1\"}}")) {
            assertThat(server.violations("Request", Server.JSON.readTree(wrong)))
                    .as(wrong)
                    .isNotEmpty();
        }
    }

    @Test
    void refusesAQueryThatItWouldIgnore() throws Exception {
        for (String path : List.of("/v1/score", "/v1/compare", "/v1/rank", "/explain")) {
            assertThat(server.post(path + "?metrics=chrf", CAT).error(400, "bad-request"))
                    .contains("no query parameters");
        }
        assertThat(server.get("/v1/metrics?id=chrf").error(400, "bad-request")).contains("no query parameters");
    }

    private static String padded(int length) {
        return CAT + " ".repeat(length - CAT.length());
    }
}
