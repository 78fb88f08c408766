package dev.assay.metrics.judge;

import dev.assay.testkit.MetricContract;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;

class JudgeContractTest extends MetricContract {
    private static final FakeEndpoint ENDPOINT = new FakeEndpoint();
    private static final Map<String, String> ENVIRONMENT = new HashMap<>();

    JudgeContractTest() {
        super(new Judge(ENVIRONMENT, Duration.ofMillis(1)));
    }

    @BeforeAll
    static void start(@TempDir Path folder) {
        ENDPOINT.script = call -> call.say(Tree.write(Map.of(
                "reason",
                call.message(1),
                "score",
                1 + Math.floorMod(call.message(1).hashCode(), 5))));
        ENVIRONMENT.put("ASSAY_JUDGE_URL", ENDPOINT.url());
        ENVIRONMENT.put("XDG_CACHE_HOME", folder.toString());
    }

    @AfterAll
    static void stop() {
        ENDPOINT.close();
    }

    @Override
    protected List<Map<String, String>> options() {
        return List.of(
                Map.of("model", "m", "concurrency", "5"),
                Map.of("model", "m", "rubric", "faithfulness"),
                Map.of("model", "m", "rubric", "preference"),
                Map.of("model", "m", "criteria", "Polite, and \"short\"."));
    }

    @Override
    protected Map<String, ?> row(String prediction, List<String> references) {
        return Map.of("prediction", prediction, "references", references.get(0), "context", references);
    }
}
