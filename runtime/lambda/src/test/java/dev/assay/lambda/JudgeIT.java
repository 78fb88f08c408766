package dev.assay.lambda;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@EnabledOnOs(value = OS.LINUX, disabledReason = "Lambda's runtime client is built for Linux only")
class JudgeIT {
    private static final String KEY = "made-up-key-4711";
    private static final String GRADE = """
            {"choices": [{"message": {"content": "{\\"reason\\": \\"close\\", \\"score\\": 4}"}}]}""";

    @Test
    void aListedJudgeRunsWithoutTheModelFunctionAndNoOtherRuns(@TempDir Path folder) throws Exception {
        AtomicInteger calls = new AtomicInteger();
        HttpServer judge = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        judge.createContext("/v1/chat/completions", call -> {
            calls.incrementAndGet();
            call.sendResponseHeaders(200, 0);
            call.getResponseBody().write(GRADE.getBytes(UTF_8));
            call.close();
        });
        judge.start();
        try (PackagedFunction function = new PackagedFunction(
                folder,
                Map.of(
                        "ASSAY_JUDGE_URL",
                        "http://127.0.0.1:" + judge.getAddress().getPort() + "/v1",
                        "ASSAY_JUDGE_KEY",
                        KEY,
                        "ASSAY_JUDGE_MODELS",
                        "cheap",
                        "ASSAY_MODEL_FUNCTION",
                        "models",
                        "XDG_CACHE_HOME",
                        folder.toString()))) {
            assertThat(function.invoke(request("dear")).get("error"))
                    .asString()
                    .contains("bad-request", "ASSAY_JUDGE_MODELS");
            assertThat(calls).hasValue(0);

            assertThat(function.invoke(request("cheap")).get("per_row"))
                    .asString()
                    .contains("judge=0.75", "judge.reason=close");
            assertThat(calls).hasValue(1);
            assertThat(function.log()).doesNotContain(KEY);
        } finally {
            judge.stop(0);
        }
    }

    private static String request(String model) {
        return """
                {"metrics": ["judge:model=%s"], "per_row": true, "rows": [{"prediction": "a", "reference": "b"}]}""".formatted(model);
    }
}
