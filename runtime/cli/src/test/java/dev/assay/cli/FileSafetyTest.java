package dev.assay.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The flags that say how to read a file, and what a run leaves on the terminal and the disk. */
class FileSafetyTest {
    private static final String ROW = "{\"prediction\": \"a b\", \"reference\": \"a c\"}\n";

    @TempDir
    Path folder;

    private String out;
    private String err;

    @ParameterizedTest
    @ValueSource(strings = {"score FILE", "compare FILE FILE", "explain FILE --row 1"})
    void everyCommandTakesTheFlagsThatSettleAFile(String command) throws IOException {
        Path file =
                Files.write(folder.resolve("r.csv"), "output,response,target\ncafé,x,café\n".getBytes("windows-1252"));
        String line = command + " -m exact_match --format json";

        assertThat(run(line, file)).isEqualTo(2);
        assertThat(err).contains("line 2", "--encoding windows-1252");
        assertThat(run(line + " --encoding windows-1252", file)).isEqualTo(2);
        assertThat(err).contains("--column prediction=output");
        assertThat(run(line + " --encoding windows-1252 --column prediction=output", file))
                .isZero();
        assertThat(out).containsPattern("\"score\": 1\\b");
        assertThat(err).contains("read \"references\" from the column \"target\"");
    }

    @ParameterizedTest
    @ValueSource(strings = {"predicton=a", "prediction", "prediction=", "reference=a --column references=b"})
    void refusesAColumnFlagThatCouldGoUnheeded(String flag) throws IOException {
        assertThat(run("score FILE --column " + flag, write("r.jsonl", ROW))).isEqualTo(2);
        assertThat(err).contains("column");
    }

    @ParameterizedTest
    @ValueSource(strings = {"table", "csv", "markdown", "json"})
    void keepsControlCharactersFromTheTerminal(String format) throws IOException {
        Path file = write("r.jsonl", ROW.replace("{", "{\"g\": \"x\\u001b[2J\\u009b\\u007f\\r\\u202ey\", "));

        assertThat(run("score FILE --by g --format " + format, file)).isZero();
        assertThat(out).containsIgnoringCase("u001b").doesNotContainPattern("[\\p{Cc}\\u202e&&[^\\n]]");
    }

    @ParameterizedTest
    @ValueSource(strings = {"=1+1", "+1", "-x", "@SUM(A1)", " =1"})
    void writesNoFormulas(String text) throws IOException {
        Path file = write("r.jsonl", ROW.replace("{", "{\"id\": \"" + text + "\", "));

        assertThat(run("score FILE -m rouge1 --by id --format csv --rows FILE.csv", file))
                .isZero();
        assertThat(out).contains(",'" + text.strip() + ",");
        assertThat(folder.resolve("r.jsonl.csv")).content().contains("1,'" + text + ",0.5");
    }

    @Test
    void aBadRowLeavesAnEarlierOutputAsItWas() throws IOException {
        Path earlier = write("r.jsonl.jsonl", "earlier");

        assertThat(run("score FILE --rows FILE.jsonl --html FILE.html", write("r.jsonl", ROW.repeat(2000) + "{")))
                .isEqualTo(2);
        assertThat(earlier).hasContent("earlier");
        assertThat(files()).containsExactly("r.jsonl", "r.jsonl.jsonl");
    }

    @Test
    @EnabledOnOs({OS.LINUX, OS.MAC})
    void refusesToOverwriteAnInputUnderAnyName() throws IOException {
        Path file = write("r.jsonl", ROW);
        Files.createSymbolicLink(folder.resolve("r.jsonl.soft"), file);
        Files.createLink(folder.resolve("r.jsonl.hard"), file);

        for (String output : List.of("--rows FILE", "--html FILE.soft", "--rows FILE.hard")) {
            assertThat(run("score FILE " + output, file)).isEqualTo(2);
            assertThat(err).contains("is also an input");
        }
        assertThat(file).hasContent(ROW);
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void refusesToOverwriteTheFileOnStandardInput() throws Exception {
        Path file = write("r.jsonl", ROW);

        assertThat(finish(assay(":", "score", "-", "--rows", "r.jsonl")
                        .redirectInput(file.toFile())
                        .start()))
                .isEqualTo(2);
        assertThat(file).hasContent(ROW);
    }

    @Test
    @EnabledOnOs({OS.LINUX, OS.MAC})
    void aReplacedOutputStaysPrivate() throws IOException {
        Path earlier =
                Files.setPosixFilePermissions(write("r.jsonl.jsonl", ""), PosixFilePermissions.fromString("rw-------"));

        assertThat(run("score FILE --rows FILE.jsonl", write("r.jsonl", ROW))).isZero();
        assertThat(earlier).content().startsWith("{\"row\":");
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(earlier)))
                .isEqualTo("rw-------");
    }

    /** A cap on the size of files fails a write as a full disk does. With few rows, it is the last flush that fails. */
    @ParameterizedTest
    @ValueSource(ints = {100, 5000})
    @EnabledOnOs(OS.LINUX)
    void aFullDiskLeavesAnEarlierOutputAsItWas(int rows) throws Exception {
        write("r.jsonl", ROW.repeat(rows));
        Path earlier = write("out.jsonl", "earlier");

        assertThat(finish(assay("ulimit -f 8", "score", "r.jsonl", "--rows", "out.jsonl")
                        .start()))
                .isEqualTo(3);
        assertThat(err).startsWith("error: out.jsonl could not be written").hasLineCount(1);
        assertThat(earlier).hasContent("earlier");
        assertThat(files()).containsExactly("out.jsonl", "r.jsonl");
    }

    /** The JVM ends on SIGTERM as on Ctrl-C, whose signal a job in the background would ignore. */
    @Test
    @Timeout(120)
    @EnabledOnOs({OS.LINUX, OS.MAC})
    void anInterruptedRunLeavesNothing() throws Exception {
        Process process = assay(":", "score", "-", "--rows", "out.jsonl").start();
        // This is more than the pipe and the reader's buffers hold, so scoring has begun when it returns.
        process.getOutputStream().write(ROW.repeat(30_000).getBytes(UTF_8));
        assertThat(files()).singleElement().asString().endsWith(".part");

        process.toHandle().destroy();

        assertThat(finish(process)).isEqualTo(143);
        assertThat(files()).isEmpty();
    }

    private int run(String line, Path file) {
        ByteArrayOutputStream output = new ByteArrayOutputStream();
        ByteArrayOutputStream errors = new ByteArrayOutputStream();
        String[] args = Stream.of(line.split(" "))
                .map(word -> word.replace("FILE", file.toString()))
                .toArray(String[]::new);
        int status = Main.run(args, new Console(InputStream.nullInputStream(), output, errors, false, false));
        out = output.toString(UTF_8);
        err = errors.toString(UTF_8);
        return status;
    }

    private ProcessBuilder assay(String setUp, String... args) {
        List<String> command = new ArrayList<>(List.of("sh", "-c", setUp + "; exec \"$@\"", "sh"));
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        Collections.addAll(
                command,
                "-XX:-UsePerfData",
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName());
        Collections.addAll(command, args);
        ProcessBuilder builder = new ProcessBuilder(command).directory(folder.toFile());
        builder.environment().remove("JAVA_TOOL_OPTIONS");
        return builder.redirectOutput(ProcessBuilder.Redirect.DISCARD);
    }

    private int finish(Process process) throws IOException, InterruptedException {
        err = new String(process.getErrorStream().readAllBytes(), UTF_8);
        return process.waitFor();
    }

    private Path write(String name, String text) throws IOException {
        return Files.writeString(folder.resolve(name), text);
    }

    private List<String> files() throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.map(file -> file.getFileName().toString()).sorted().toList();
        }
    }
}
