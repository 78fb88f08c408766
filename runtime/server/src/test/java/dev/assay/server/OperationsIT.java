package dev.assay.server;

import static java.net.http.HttpRequest.BodyPublishers.noBody;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Collections.nCopies;
import static org.assertj.core.api.Assertions.assertThat;

import java.net.Socket;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** What an operator sees, and how work that nobody waits for is stopped. */
class OperationsIT {
    /** One row of 1 MB, just within the limit of rougeW for each reference, which takes minutes. */
    private static final String ENDLESS =
            "{\"metrics\": [\"rougeW\"], \"rows\": [{\"prediction\": \"%s\", \"references\": [\"%s\"]}]}"
                    .formatted("a b ".repeat(12_000), String.join("\", \"", nCopies(20, "b a ".repeat(12_000))));

    @Test
    void logsAndCountsEachRequestWithoutTheClientsText() throws Exception {
        try (Server server = Server.listening(Map.of("ASSAY_TOKEN", "open-sesame"))) {
            String id = server.score(ApiIT.CAT).header("X-Request-Id");
            Server.Reply named = Server.send(server.request("/private?private").header("X-Request-Id", "trace-7"));
            Server.Reply refused = Server.send(
                    server.anonymous("/q/metrics").method("PRIVATE", noBody()).header("X-Request-Id", "private words"));

            assertThat(named.header("X-Request-Id")).isEqualTo("trace-7");
            assertThat(refused.status()).isEqualTo(401);
            Await.until("all are logged", () -> server.accessLog().lines().count() == 3);
            assertThat(server.accessLog())
                    .containsPattern(" " + id + " POST /v1/score 200 \\d+ms")
                    .contains("trace-7 GET other 404", refused.header("X-Request-Id") + " other /q/metrics 401")
                    .doesNotContainIgnoringCase("private");
            assertThat(server.gauge("assay_requests_seconds_count{route=\"/v1/score\",status=\"200\"}"))
                    .isEqualTo(1);
            assertThat(server.get("/q/metrics").response().body())
                    .contains("jvm_memory")
                    .doesNotContainIgnoringCase("private");
            assertThat(Server.send(server.anonymous("/q/metrics")).status()).isEqualTo(401);
        }
    }

    @Test
    void aConnectionOutlastsAnswersThatWorkersWrite() throws Exception {
        try (Server server = Server.listening(Map.of())) {
            for (int i = 0; i < 500; i++) {
                assertThat(server.get("/q/metrics").status()).isEqualTo(200);
            }
        }
    }

    @Test
    void hangingUpFreesTheWorkersInTheMiddleOfARow() throws Exception {
        byte[] body = ENDLESS.getBytes(UTF_8);
        try (Server server = Server.listening(Map.of(), "-XX:ActiveProcessorCount=2")) {
            List<Socket> clients = new ArrayList<>();
            for (int i = 0; i < 4; i++) {
                clients.add(server.openRequest(body.length, ""));
                clients.get(i).getOutputStream().write(body);
            }
            Await.until("every worker is busy", () -> server.gauge("assay_requests_working") == 4);
            Thread.sleep(2000);
            assertThat(server.gauge("assay_requests_working")).isEqualTo(4);

            for (Socket client : clients) {
                client.close();
            }

            Await.until("the workers are free", () -> server.gauge("assay_requests_working") == 0);
            Await.until("their memory is given back", () -> server.gauge("assay_budget_used{of=\"memory\"}") == 0);
            assertThat(server.accessLog()).contains("/v1/score 499");
            server.score(ApiIT.CAT).ok();
            server.terminate();
            assertThat(server.exitStatus()).isEqualTo(128 + 15);
        }
    }

    @Test
    void theTimeLimitEndsARow() throws Exception {
        try (Server server = Server.listening(Map.of("ASSAY_TIME_LIMIT", "2"))) {
            assertThat(server.score(ENDLESS).error(504, "timeout")).contains("2 seconds", "ASSAY_TIME_LIMIT");
            Await.until("the worker is free", () -> server.gauge("assay_requests_working") == 0);
        }
    }

    @Test
    void aLimitThatIsNoNumberIsOneLine() throws Exception {
        try (Server server = new Server(Map.of("ASSAY_UPLOAD_LIMIT", "1GB"))) {
            assertThat(server.exitStatus()).isEqualTo(2);
            assertThat(server.log().lines()).singleElement().asString().contains("ASSAY_UPLOAD_LIMIT", "MiB");
        }
    }
}
