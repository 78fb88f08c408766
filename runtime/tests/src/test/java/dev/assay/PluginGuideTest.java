package dev.assay;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Holds the guide's code equal to the example, which CI builds and runs. */
class PluginGuideTest {
    private static final Path ROOT = Path.of("..", "..");

    @ParameterizedTest
    @ValueSource(
            strings = {
                "pom.xml",
                "src/main/java/com/example/KeywordCoverage.java",
                "src/main/resources/META-INF/services/dev.assay.api.Metric",
                "src/test/java/com/example/KeywordCoverageTest.java",
                "answers.jsonl"
            })
    void showsTheWholeFileUnderItsName(String file) throws IOException {
        String guide = read(ROOT.resolve("docs/plugins.md")).replaceAll("```\\w+", "```");

        assertThat(guide)
                .contains("`" + file + "`\n\n```\n"
                        + read(ROOT.resolve("examples/plugin").resolve(file)) + "```\n");
    }

    private static String read(Path file) throws IOException {
        return Files.readString(file).replace("\r\n", "\n");
    }
}
