package dev.assay.metrics.models.internal.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class NativeLibrariesTest {
    private static final String RESOURCES = "ai/onnxruntime/native/linux-x64/";
    private static final String NAME = "libonnxruntime4j_jni.so";

    @TempDir
    Path cache;

    @Test
    void unpacksOnceAndMendsACutFile() throws IOException {
        Path library = unpack(cache);
        byte[] whole = Files.readAllBytes(library);
        var longAgo = java.nio.file.attribute.FileTime.fromMillis(0);
        Files.setLastModifiedTime(library, longAgo);

        assertThat(Files.getLastModifiedTime(unpack(cache))).isEqualTo(longAgo);

        Files.write(library, new byte[10]);
        assertThat(unpack(cache)).startsWith(cache).hasBinaryContent(whole);
    }

    @Test
    void usesATemporaryFolderWhenTheCacheCannotBeWritten() throws IOException {
        Path library = unpack(Files.createFile(cache.resolve("file")));

        assertThat(library).isNotEmptyFile();
        assertThat(library.startsWith(cache)).isFalse();
    }

    private static Path unpack(Path cache) throws IOException {
        return NativeLibraries.unpack(cache, "test", RESOURCES, List.of(NAME)).resolve(NAME);
    }
}
