package dev.assay.metrics.models.internal.files;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ChecksumsTest {
    @Test
    void forgetsALargeFilesHashWhenItChanges(@TempDir Path home) throws IOException {
        Checksums checksums = new Checksums(new Environment(Map.of("HOME", home.toString())));
        byte[] content = new byte[17 << 20];
        Path file = Files.write(home.resolve("weights"), content);
        assertThat(checksums.sha256(file)).isEqualTo(LoopbackHub.hash("SHA-256", content));
        assertThat(home.resolve(".cache/assay/sha256")).isNotEmptyDirectory();

        content[5] = 1;
        var modified = Files.getLastModifiedTime(file);
        Files.setLastModifiedTime(Files.write(file, content), modified);

        assertThat(checksums.sha256(file)).isEqualTo(LoopbackHub.hash("SHA-256", content));
    }

    @Test
    void forgetsASmallFilesHashWhenItChanges(@TempDir Path home) throws IOException {
        Checksums checksums = new Checksums(new Environment(Map.of("HOME", home.toString())));
        Path file =
                Files.setLastModifiedTime(Files.write(home.resolve("vocab"), new byte[] {1}), FileTime.fromMillis(0));
        assertThat(checksums.sha256(file)).isEqualTo(LoopbackHub.hash("SHA-256", new byte[] {1}));

        Files.write(file, new byte[] {2});

        assertThat(checksums.sha256(file)).isEqualTo(LoopbackHub.hash("SHA-256", new byte[] {2}));
    }
}
