package dev.assay.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.api.Metric;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PluginsIT {
    private static final Path EXAMPLE = Path.of("../../examples/plugin");

    @TempDir
    static Path folder;

    private static Server server;

    @BeforeAll
    static void start() throws Exception {
        Path plugins = Files.createDirectory(folder.resolve("my plugins"));
        build(EXAMPLE.resolve("src/main/java"), "com.example.KeywordCoverage", plugins);
        build(Path.of("src/test/java"), "dev.assay.server.plugin.Scripted", plugins);
        build(Path.of("src/test/java"), "dev.assay.server.plugin.Choosy", plugins);
        server = Server.listening(
                Map.of(),
                "-Dassay.plugin-folders=" + plugins,
                "-Dscripted.release=" + folder.resolve("release"),
                "-XX:ActiveProcessorCount=2");
    }

    @AfterAll
    static void stop() throws Exception {
        server.close();
    }

    @Test
    void theExamplePluginScoresAndIsDescribed() throws Exception {
        String rows = String.join(",", Files.readAllLines(EXAMPLE.resolve("answers.jsonl")));
        JsonNode report = server.score("{\"metrics\": [\"keyword_coverage\"], \"rows\": [" + rows + "]}")
                .ok();
        assertThat(report.at("/metrics/keyword_coverage/score").asDouble()).isEqualTo((1 + 0.5 + 0.5 + 0) / 4);
        assertThat(server.get("/v1/metrics").ok().findValuesAsText("id")).contains("keyword_coverage");
        JsonNode schemas = server.get("/q/openapi?format=json").ok().at("/components/schemas");
        assertThat(schemas.at("/MetricSpec/description").asText()).contains("**keyword_coverage**");
        assertThat(schemas.at("/Row/properties/keywords/description").asText()).contains("keyword_coverage");
    }

    @Test
    void thePageOffersNoPluginThatNeedsAnOptionOrAnotherField() throws Exception {
        assertThat(server.get("/v1/metrics").ok().findValuesAsText("id")).contains("choosy");
        assertThat(server.get("/").response().body()).contains("scripted").doesNotContain("choosy", "keyword_coverage");
    }

    @Test
    void aFailingPluginIsNamedToTheCallerAndLoggedWithoutTheRow() throws Exception {
        assertThat(server.score(scripted("a private sentence")).error(500, "failed"))
                .contains("scripted", "row 1");
        assertThat(server.log()).contains("IllegalStateException", "Scripted").doesNotContain("private sentence");
    }

    @Test
    void aFullQueueGets429WhileHealthAnswers() throws Exception {
        int admitted = 4 + 256;
        List<CompletableFuture<Server.Reply>> replies = Stream.generate(() -> server.beginScoring(scripted("wait")))
                .limit(admitted + 5)
                .toList();
        Await.until(
                "five are refused",
                () -> replies.stream().filter(CompletableFuture::isDone).count() >= 5);
        for (CompletableFuture<Server.Reply> reply : replies) {
            if (reply.isDone()) {
                assertThat(reply.join().error(429, "overloaded")).contains("again");
            }
        }
        server.get("/q/health/live").ok();
        server.get("/q/health/ready").ok();
        server.get("/v1/metrics").ok();
        Files.createFile(folder.resolve("release"));
        assertThat(replies.stream().filter(reply -> reply.join().status() == 200))
                .hasSize(admitted);
    }

    private static String scripted(String prediction) {
        return "{\"metrics\": [\"scripted\"], \"rows\": [{\"prediction\": \"" + prediction + "\"}]}";
    }

    private static void build(Path sources, String provider, Path plugins) throws Exception {
        Path classes = Files.createDirectory(folder.resolve(provider));
        Path api = Path.of(
                Metric.class.getProtectionDomain().getCodeSource().getLocation().toURI());
        String source = sources.resolve(provider.replace('.', '/') + ".java").toString();
        assertThat(ToolProvider.getSystemJavaCompiler()
                        .run(
                                null,
                                null,
                                null,
                                "--release",
                                "17",
                                "-cp",
                                api.toString(),
                                "-d",
                                classes.toString(),
                                source))
                .isZero();
        try (JarOutputStream jar = new JarOutputStream(Files.newOutputStream(plugins.resolve(provider + ".jar")));
                Stream<Path> files = Files.walk(classes)) {
            jar.putNextEntry(new JarEntry("META-INF/services/" + Metric.class.getName()));
            jar.write(provider.getBytes(UTF_8));
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                jar.putNextEntry(
                        new JarEntry(classes.relativize(file).toString().replace('\\', '/')));
                Files.copy(file, jar);
            }
        }
    }
}
