package dev.assay.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.api.Metric;
import dev.assay.api.TokenizerProvider;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the command in a process of its own, with real jars. */
class PluginsTest {
    private static final String CURRENT = "API_LEVEL";

    private record Outcome(int status, String out, String err) {}

    @TempDir
    Path home;

    private Path plugins;

    @BeforeEach
    void writeRows() throws IOException {
        plugins = Files.createDirectory(home.resolve("plugins"));
        Files.writeString(home.resolve("rows.jsonl"), """
                {"prediction": "calm"}

                {"prediction": "storm"}
                {"prediction": "calm"}
                """);
    }

    @Test
    void eachPluginSeesItsOwnLibrariesAndNoneOfAssays() throws Exception {
        // Assay reads the rows with the real class of this name.
        String jackson = "com.fasterxml.jackson.core";
        for (int version = 1; version <= 2; version++) {
            Path folder = plugins.resolve("v" + version);
            Path library = PluginJars.library(folder.resolve("json.jar"), jackson, "JsonFactory", version);
            PluginJars.metric(
                    folder.resolve("plugin.jar"),
                    "m" + version,
                    CURRENT,
                    jackson + ".JsonFactory.version() / 8.0",
                    library);
        }
        PluginJars.metric(
                plugins.resolve("context.jar"),
                "sees",
                CURRENT,
                "Thread.currentThread().getContextClassLoader().getResource(\"picocli/CommandLine.class\") == null ? 0.75 : 1");

        assertScores(score("m1,m2,sees"), "0.125", "0.25", "0.75");
    }

    @Test
    void addsATokeniserForBuiltInMetrics() throws Exception {
        String source = """
                import dev.assay.api.*;
                public class Slashes implements TokenizerProvider {
                    public String name() { return "slashes"; }
                    public Segmenter open() {
                        return Segmenter.of("1", text -> java.util.List.of(text.split(
                                Thread.currentThread().getContextClassLoader() == Slashes.class.getClassLoader() ? "/" : "#")));
                    }
                }
                """;
        PluginJars.write(
                plugins.resolve("slashes.jar"),
                "Slashes",
                source,
                Map.of("META-INF/services/" + TokenizerProvider.class.getName(), "Slashes"));
        Files.writeString(home.resolve("rows.jsonl"), "{\"prediction\": \"a-1/b-1\", \"reference\": \"a-1/c-1\"}");

        // One token of two is shared. The usual tokeniser would find three of four.
        assertScores(score("rouge1:tokenize=slashes"), "0.5");
    }

    @Test
    void readsFoldersFromTheEnvironment() throws Exception {
        Path other = home.resolve("other");
        PluginJars.metric(plugins.resolve("a.jar"), "first", CURRENT, "0.125");
        PluginJars.metric(other.resolve("b.jar"), "second", CURRENT, "0.25");

        // A folder that is named both ways is loaded once.
        assertScores(
                run(plugins + File.pathSeparator + other, "-m", "first,second", "--plugins", "plugins"),
                "0.125",
                "0.25");
    }

    @Test
    void namesAJarThatIsCutShort() throws Exception {
        Path jar = PluginJars.metric(plugins.resolve("short.jar"), "mine", CURRENT, "1");
        Files.write(jar, Arrays.copyOf(Files.readAllBytes(jar), 500));

        assertFails(score("mine"), "short.jar", "damaged");
    }

    @Test
    void namesAJarWithOneWrongByteThatWouldChangeTheScore() throws Exception {
        Path jar = PluginJars.metric(
                plugins.resolve("flipped.jar"), "mine", CURRENT, "row.prediction().equals(\"calm\") ? 1 : 0");
        Files.writeString(
                jar,
                Files.readString(jar, StandardCharsets.ISO_8859_1).replace("calm", "balm"),
                StandardCharsets.ISO_8859_1);

        assertFails(score("mine"), "flipped.jar", "checksum");
    }

    @Test
    void namesBothJarsOfOneId() throws Exception {
        Files.copy(PluginJars.metric(plugins.resolve("old.jar"), "mine", CURRENT, "1"), plugins.resolve("new.jar"));

        assertFails(score("mine"), "old.jar", "new.jar", "the metric mine");
    }

    @Test
    void refusesToReplaceABuiltInMetric() throws Exception {
        PluginJars.metric(plugins.resolve("own.jar"), "BLEU", CURRENT, "1");

        assertFails(score("bleu"), "own.jar", "the metric BLEU");
    }

    @Test
    void namesAPluginForANewerApi() throws Exception {
        PluginJars.metric(plugins.resolve("future.jar"), "mine", CURRENT + " + 1", "1");

        assertFails(score("mine"), "future.jar", "the metric mine", "API level " + (Metric.API_LEVEL + 1), "Upgrade");
    }

    @Test
    void namesTheRowOfAnException() throws Exception {
        PluginJars.metric(plugins.resolve("throws.jar"), "mine", CURRENT, "1 / (5 - row.prediction().length())");

        assertFails(score("mine"), "throws.jar", "the metric mine", "row 2", "line 3", "ArithmeticException");
    }

    @Test
    void namesTheRowOfANan() throws Exception {
        PluginJars.metric(plugins.resolve("nan.jar"), "mine", CURRENT, "0.0 / (5 - row.prediction().length())");

        assertFails(score("mine"), "nan.jar", "the metric mine", "row 2", "line 3", "NaN");
    }

    @Test
    void namesAMissingLibraryEvenIfAssayHasIt() throws Exception {
        PluginJars.metric(
                plugins.resolve("needy.jar"),
                "mine",
                CURRENT,
                "new com.fasterxml.jackson.core.JsonFactory().getFormatName().length()");

        assertFails(score("mine"), "needy.jar", "the metric mine", "JsonFactory", "beside the plugin");
    }

    @Test
    void publishesNoRowsIfAMetricFailsToClose() throws Exception {
        PluginJars.metric(
                plugins.resolve("stuck.jar"),
                "mine",
                CURRENT,
                "1; } public void close() { throw new IllegalStateException()");

        assertFails(score("mine"), "mine", "IllegalStateException");
    }

    private static void assertScores(Outcome outcome, String... scores) {
        assertThat(outcome.status()).as(outcome.err()).isZero();
        assertThat(outcome.out().replace(" ", ""))
                .containsSubsequence(
                        Stream.of(scores).map(score -> "\"score\":" + score).toList());
    }

    private void assertFails(Outcome outcome, String... named) {
        assertThat(outcome.status()).as(outcome.err()).isEqualTo(3);
        assertThat(outcome.err()).contains(named).hasLineCount(1);
        assertThat(outcome.out()).isEmpty();
        assertThat(home.resolve("scores.jsonl")).doesNotExist();
    }

    /** Skipping bad rows must not hide a fault of the plugin. */
    private Outcome score(String metrics) throws Exception {
        return run("", "-m", metrics, "--plugins", "plugins", "--on-error", "skip");
    }

    private Outcome run(String pluginsVariable, String... flags) throws Exception {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName()));
        Collections.addAll(command, "score", "rows.jsonl", "--format", "json", "--rows", "scores.jsonl");
        Collections.addAll(command, flags);
        Path out = home.resolve("out");
        Path err = home.resolve("err");
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(home.toFile())
                .redirectOutput(out.toFile())
                .redirectError(err.toFile());
        builder.environment().put("ASSAY_PLUGINS", pluginsVariable);
        // The JVM announces these on standard error.
        builder.environment().keySet().removeAll(List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS"));
        return new Outcome(builder.start().waitFor(), Files.readString(out), Files.readString(err));
    }
}
