package dev.assay.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The command line's jar, on the JVM. */
final class CommandLine {
    private CommandLine() {}

    /** Runs a command that must succeed, with its errors logged in a folder, and returns its output. */
    static String run(Path folder, List<String> arguments, String... more) throws Exception {
        return run(folder, Map.of(), arguments, more);
    }

    static String run(Path folder, Map<String, String> environment, List<String> arguments, String... more)
            throws Exception {
        List<String> command =
                new ArrayList<>(List.of(Server.JAVA, "-XX:TieredStopAtLevel=1", "-jar", "../cli/target/assay.jar"));
        command.addAll(arguments);
        command.addAll(List.of(more));
        Path log = folder.resolve("assay.log");
        ProcessBuilder builder = new ProcessBuilder(command).redirectError(log.toFile());
        builder.environment().putAll(environment);
        Process process = builder.start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(Files.readString(log)).isZero();
        return output;
    }
}
