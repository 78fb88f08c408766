package dev.assay;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JavaGuideTest {
    private static final Path ROOT = Path.of("..", "..");

    @Test
    void theExamplesRunAndTheirAssertionsHold(@TempDir Path folder) throws Exception {
        List<String> blocks = Pattern.compile("(?s)```java\\R(.*?)```")
                .matcher(Files.readString(ROOT.resolve("docs/java.md")))
                .results()
                .map(block -> block.group(1))
                .toList();
        Path source = Files.writeString(
                folder.resolve("Guide.java"),
                "import dev.assay.*; import java.nio.file.*; import java.util.*;"
                        + " class Guide { public static void main(String[] args) {" + String.join("", blocks) + "} }");

        Process guide = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-ea",
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        System.getProperty("java.class.path"),
                        source.toString())
                .directory(ROOT.toFile())
                .redirectErrorStream(true)
                .start();
        String output = new String(guide.getInputStream().readAllBytes(), UTF_8);

        assertThat(guide.waitFor()).as(output).isZero();
        assertThat(output).contains("rouge1", "is worse than the baseline by 0.5000");
    }
}
