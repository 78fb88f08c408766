package dev.assay.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.internal.json.Json;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Runs the command in this process, on files in one folder. */
final class Shell {
    record Outcome(int status, String out, String err) {
        /** Returns what a path leads to in the JSON output: texts are members, and integers are indexes. */
        Object at(Object... path) {
            Object value = Json.readObject(out.getBytes(UTF_8), "the output, after: " + err);
            for (Object step : path) {
                value = step instanceof Integer index ? ((List<?>) value).get(index) : ((Map<?, ?>) value).get(step);
            }
            return value;
        }

        double number(Object... path) {
            return ((Number) at(path)).doubleValue();
        }

        void assertRefused(String... parts) {
            assertThat(err).startsWith("error: ").contains(parts).hasLineCount(1);
            assertThat(out).isEmpty();
            assertThat(status).isEqualTo(2);
        }
    }

    private final Path folder;

    Shell(Path folder) {
        this.folder = folder;
    }

    /** Writes lines, in which a single quote stands for a double one, and returns the file's path. */
    String file(String name, String... lines) {
        return bytes(name, (String.join("\n", lines) + "\n").replace('\'', '"').getBytes(UTF_8));
    }

    String bytes(String name, byte[] content) {
        try {
            return Files.write(folder.resolve(name), content).toString();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    String path(String name) {
        return folder.resolve(name).toString();
    }

    String read(String name) throws IOException {
        return Files.readString(folder.resolve(name));
    }

    Outcome run(String... args) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        int status = Main.run(args, new Console(InputStream.nullInputStream(), out, err, false, false));
        return new Outcome(status, out.toString(UTF_8), err.toString(UTF_8));
    }

    Outcome json(String... args) {
        return run(Stream.concat(Stream.of(args), Stream.of("--format", "json")).toArray(String[]::new));
    }

    /** Returns rows of seeded words, each with an id and one of three topics. */
    static String[] randomRows(int count, int seed) {
        Random references = new Random(0);
        Random predictions = new Random(seed);
        return IntStream.range(0, count)
                .mapToObj(i -> "{'id': " + i + ", 'topic': 't" + i % 3 + "', 'prediction': '"
                        + (i % 97 == 50 ? "" : words(predictions)) + "', 'reference': '" + words(references) + "'}")
                .toArray(String[]::new);
    }

    private static String words(Random random) {
        return random.ints(1 + random.nextInt(14), 0, 6)
                .mapToObj(word -> "w" + word)
                .collect(Collectors.joining(" "));
    }
}
