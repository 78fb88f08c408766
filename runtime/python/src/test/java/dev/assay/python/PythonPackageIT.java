package dev.assay.python;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.abort;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Installs the package into an environment under {@code target}, and runs its pytest suite there. */
class PythonPackageIT {
    private static final boolean WINDOWS = System.getProperty("os.name").startsWith("Windows");
    private static final Path ENVIRONMENT = Path.of("target", "venv").toAbsolutePath();
    private static final String PYTHON =
            ENVIRONMENT.resolve(WINDOWS ? "Scripts/python.exe" : "bin/python").toString();
    private static final Path REQUIREMENTS = Path.of("src/test/python/requirements.txt");

    @Test
    void passesItsPythonTests() throws Exception {
        makeEnvironment();

        assertThat(install("--no-build-isolation", "--no-deps", "--force-reinstall", "./", "./models"))
                .as("pip installed the package")
                .isTrue();
        assertThat(run(List.of(PYTHON, "-m", "pytest", "--quiet", "-rs")))
                .as("pytest passed")
                .isTrue();
    }

    private static void makeEnvironment() throws IOException, InterruptedException {
        Path installed = ENVIRONMENT.resolve("requirements.txt");
        if (Files.exists(installed) && Files.mismatch(installed, REQUIREMENTS) < 0) {
            return;
        }
        String python = WINDOWS ? "python" : "python3";
        if (!run(List.of(python, "-c", "import sys; sys.exit(sys.version_info < (3, 10))"))
                || !run(List.of(python, "-m", "venv", "--clear", ENVIRONMENT.toString()))) {
            String reason = "The Python package was NOT TESTED: it needs " + python + ", 3.10 or later, with venv.";
            assertThat(System.getenv("CI")).as(reason).isNull();
            System.err.println(reason);
            abort(reason);
        }
        assertThat(install("-r", REQUIREMENTS.toString()))
                .as("pip installed what the tests need")
                .isTrue();
        Files.copy(REQUIREMENTS, installed);
    }

    private static boolean install(String... what) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(
                List.of(PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--no-compile"));
        command.addAll(List.of(what));
        return run(command);
    }

    /** Returns whether a program exists and succeeds. Its output is copied, as Maven owns this process's streams. */
    private static boolean run(List<String> command) throws IOException, InterruptedException {
        ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
        builder.environment().put("ASSAY_JARS_BUILT", "1");
        builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
        Process process;
        try {
            process = builder.start();
        } catch (IOException noSuchProgram) {
            return false;
        }
        process.getOutputStream().close();
        try (var output = process.inputReader(UTF_8)) {
            output.lines().forEach(System.out::println);
        }
        return process.waitFor() == 0;
    }
}
