package dev.assay.metrics.models.internal.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.UUID;

/** Writes files that other processes see whole or not at all. */
public final class AtomicFiles {
    private AtomicFiles() {}

    /** Writes a stream's bytes to a file, making its folder if need be. */
    public static void write(Path file, InputStream content) throws IOException {
        Path temporary = temporaryBeside(file);
        try {
            Files.copy(content, temporary);
            Files.move(temporary, file, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(temporary);
        }
    }

    static void write(Path file, String content) throws IOException {
        write(file, new ByteArrayInputStream(content.getBytes(UTF_8)));
    }

    /** Makes a relative link, or a copy where the file system has no links. */
    static void link(Path link, Path target) throws IOException {
        Path temporary = temporaryBeside(link);
        try {
            Files.createSymbolicLink(temporary, link.resolveSibling("").relativize(target));
            Files.move(temporary, link, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException | UnsupportedOperationException noLinks) {
            try (InputStream content = Files.newInputStream(target)) {
                write(link, content);
            }
        } finally {
            Files.deleteIfExists(temporary);
        }
    }

    private static Path temporaryBeside(Path file) throws IOException {
        return Files.createDirectories(file.resolveSibling("")).resolve("." + UUID.randomUUID() + ".tmp");
    }
}
