package dev.assay.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpServer;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JudgeIT {
    private static final String KEY = "made-up-key-4711";
    private static final String GRADE = """
            {"choices": [{"message": {"content": "{\\"reason\\": \\"close\\", \\"score\\": 4}"}}]}""";

    private final List<String> keysSent = new CopyOnWriteArrayList<>();

    @Test
    void theOperatorChoosesTheAddressTheKeyAndTheModels(@TempDir Path cache) throws Exception {
        HttpServer judge = judge();
        String url = "http://127.0.0.1:" + judge.getAddress().getPort() + "/v1";
        try (Server server = Server.listening(Map.of(
                "ASSAY_JUDGE_URL",
                url,
                "ASSAY_JUDGE_KEY",
                KEY,
                "ASSAY_JUDGE_MODELS",
                "cheap,retired",
                "XDG_CACHE_HOME",
                cache.toString()))) {
            assertThat(server.score(request("model=dear")).error(400, "bad-request"))
                    .contains("cheap, retired", "ASSAY_JUDGE_MODELS");
            assertThat(server.score(request("model=cheap,url=" + url)).error(400, "bad-request"))
                    .contains("no option");
            assertThat(keysSent).isEmpty();

            JsonNode row = server.score(request("model=cheap")).ok().at("/per_row/0");

            assertThat(row.get("judge").asDouble()).isEqualTo(0.75);
            assertThat(row.get("judge.reason").asText()).isEqualTo("close");
            assertThat(keysSent).containsExactly("Bearer " + KEY);
            assertThat(server.score(request("model=retired")).error(500, "failed"))
                    .contains("refused the key")
                    .doesNotContain(KEY, url);
            assertThat(server.log()).doesNotContain(KEY);
        } finally {
            judge.stop(0);
        }
    }

    private HttpServer judge() throws Exception {
        HttpServer judge = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        judge.createContext("/v1/chat/completions", call -> {
            keysSent.add(call.getRequestHeaders().getFirst("Authorization"));
            boolean retired = new String(call.getRequestBody().readAllBytes(), UTF_8).contains("retired");
            call.sendResponseHeaders(retired ? 403 : 200, 0);
            call.getResponseBody().write((retired ? "{\"error\": \"not for " + KEY + "\"}" : GRADE).getBytes(UTF_8));
            call.close();
        });
        judge.start();
        return judge;
    }

    private static String request(String options) {
        return """
                {"metrics": ["judge:%s"], "per_row": true, "rows": [{"prediction": "a", "reference": "b"}]}""".formatted(options);
    }
}
