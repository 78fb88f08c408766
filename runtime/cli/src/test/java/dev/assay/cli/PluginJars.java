package dev.assay.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.api.Metric;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.StringJoiner;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.stream.Stream;
import javax.tools.ToolProvider;

/** Compiles sources into real jars. */
final class PluginJars {
    private PluginJars() {}

    /**
     * Writes a plugin with one metric, whose class has its id for a name.
     *
     * @param score an expression, which may use {@code row}
     */
    static Path metric(Path jar, String id, String apiLevel, String score, Path... libraries) throws IOException {
        String source = """
                import dev.assay.api.*;
                public class %1$s implements Metric {
                    public Descriptor describe() {
                        return Descriptor.builder(%2$s, "%1$s", "A test").requires(Field.PREDICTION).build();
                    }
                    public Scorer open(Setup setup) {
                        return new MeanScorer() {
                            protected double scoreOf(Row row) { return %3$s; }
                        };
                    }
                }
                """.formatted(id, apiLevel, score);
        return write(jar, id, source, Map.of("META-INF/services/" + Metric.class.getName(), id), libraries);
    }

    /** Writes a library of one class, whose {@code version()} returns a number. */
    static Path library(Path jar, String packageName, String className, int version) throws IOException {
        String source = "package %s; public class %s { public static int version() { return %d; } }"
                .formatted(packageName, className, version);
        return write(jar, className, source, Map.of());
    }

    static Path write(Path jar, String className, String source, Map<String, String> resources, Path... libraries)
            throws IOException {
        // A folder of plugins may hold hidden folders, which are not read.
        Path work = Files.createTempDirectory(Files.createDirectories(jar.getParent()), ".build");
        Path classes = Files.createDirectory(work.resolve("classes"));
        StringJoiner classPath = new StringJoiner(File.pathSeparator);
        Stream.of(libraries).forEach(library -> classPath.add(library.toString()));
        classPath.add(System.getProperty("java.class.path"));
        Path file = Files.writeString(work.resolve(className + ".java"), source);
        assertThat(ToolProvider.getSystemJavaCompiler()
                        .run(
                                null,
                                null,
                                null,
                                "-proc:none",
                                "-cp",
                                classPath.toString(),
                                "-d",
                                classes.toString(),
                                file.toString()))
                .isZero();
        try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(jar));
                Stream<Path> files = Files.walk(classes)) {
            // Uncompressed, so that a test can find a byte of a class and damage it.
            out.setLevel(0);
            for (Path compiled : files.filter(Files::isRegularFile).toList()) {
                out.putNextEntry(
                        new JarEntry(classes.relativize(compiled).toString().replace('\\', '/')));
                Files.copy(compiled, out);
            }
            for (Map.Entry<String, String> resource : resources.entrySet()) {
                out.putNextEntry(new JarEntry(resource.getKey()));
                out.write(resource.getValue().getBytes(StandardCharsets.UTF_8));
            }
        }
        return jar;
    }
}
