package dev.assay.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;

/** Every metric and tokeniser that needs no model gives what the command line gives on the JVM. */
class MetricsIT {
    private static final String PIECES = "../../metrics/spm/src/test/resources/unigram.model";
    private static final String PACKAGED = "../tests/src/test/resources/packaged/";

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

    @ParameterizedTest
    @CsvFileSource(files = PACKAGED + "cases.txt", delimiter = ' ')
    void everyMetricAndTokeniser(String file, String specs) throws Exception {
        Path rows = Path.of(PACKAGED, file).toAbsolutePath();

        Server.Reply reply = server.score("{\"metrics\": \"" + specs + "\", \"rows\": " + Files.readString(rows) + "}");

        assumeFalse(
                reply.response().body().contains("is not installed") && System.getenv("CI") == null,
                "this test needs the dictionaries: see docs/metrics/tokenizers.md");
        assertThat(reply.ok()).isEqualTo(commandLine("score", rows.toString(), "-m", specs));
    }

    @Test
    void anExtractedAnswer() throws Exception {
        JsonNode report = server.score("""
                        {"metrics": ["numeric_match"], "extract": ["regex:= (.+)", "last-number"],
                         "rows": [{"prediction": "So x = 0.75.", "reference": "3/4"}]}""").ok();

        assertThat(report.at("/metrics/numeric_match/score").asDouble()).isEqualTo(1);
    }

    private static JsonNode commandLine(String... arguments) throws Exception {
        return Server.JSON.readTree(CommandLine.run(folder, List.of(arguments), "--format", "json"));
    }
}
