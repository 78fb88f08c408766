package dev.assay.metrics.judge;

import dev.assay.Engine;
import dev.assay.Evaluator;
import dev.assay.Input;
import dev.assay.Report;
import dev.assay.Request;
import dev.assay.api.Descriptor;
import dev.assay.api.Metric;
import dev.assay.api.Scorer;
import dev.assay.api.Setup;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The real engine with a judge that asks a {@link FakeEndpoint}, and pauses for milliseconds. */
@Timeout(120)
abstract class JudgeFixture {
    /** The build puts this in the environment. */
    static final String KEY = "made-up-key-4711";

    final FakeEndpoint endpoint = new FakeEndpoint();
    final Map<String, String> environment = new HashMap<>();
    final Request.Builder request = Request.builder().perRow(true);
    final Engine.Builder engine = Engine.builder();
    Duration firstPause = Duration.ofMillis(1);

    @TempDir
    Path folder;

    @BeforeEach
    void configure() {
        environment.put("ASSAY_JUDGE_URL", endpoint.url());
        environment.put("XDG_CACHE_HOME", folder.toString());
        engine.metric(new Metric() {
            @Override
            public Descriptor describe() {
                return new Judge().describe();
            }

            @Override
            public Scorer open(Setup setup) {
                return new Judge(environment, firstPause).open(setup);
            }
        });
    }

    @AfterEach
    void stop() {
        endpoint.close();
    }

    Report judge(String... predictions) {
        return score("judge:model=m", rows(predictions));
    }

    Report score(String spec, Input input) {
        return with(spec, evaluator -> evaluator.score(input));
    }

    <T> T with(String spec, Function<Evaluator, T> work) {
        try (Engine built = build()) {
            return work.apply(
                    built.open(request.build().toBuilder().metrics(spec).build()));
        }
    }

    /** Keeps the engine from also finding the judge that reads the real environment. */
    Engine build() {
        ClassLoader usual = Thread.currentThread().getContextClassLoader();
        Thread.currentThread().setContextClassLoader(ClassLoader.getPlatformClassLoader());
        try {
            return engine.build();
        } finally {
            Thread.currentThread().setContextClassLoader(usual);
        }
    }

    static Input rows(String... predictions) {
        return Input.rows(Stream.of(predictions)
                .map(text -> Map.of("prediction", text, "reference", "at nine"))
                .toList());
    }

    /** Different predictions whose grades go round from 1 to 5. */
    static String[] numbered(int count) {
        return IntStream.range(0, count).mapToObj(i -> (i % 5 + 1) + " #" + i).toArray(String[]::new);
    }

    static List<Object> column(Report report, String name) {
        return Tree.parse(report.toJson()).get("per_row").list().stream()
                .<Object>map(row -> ((Map<?, ?>) row).get(name))
                .toList();
    }

    static List<String> warnings(Report report) {
        return report.warnings().stream()
                .map(warning -> warning.code() + warning.rows())
                .toList();
    }

    List<Path> cached() throws IOException {
        try (Stream<Path> files = Files.walk(folder.resolve("assay/judge"))) {
            return files.filter(file -> file.toString().endsWith(".json")).toList();
        }
    }
}
