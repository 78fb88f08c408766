package dev.assay.server;

import dev.assay.Source;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.input.BoundedInputStream;

/** The copy of an upload. Errors show the client's name for it, which never becomes a path. */
record UploadedFile(String name, Path copy, long size) implements Source {
    @Override
    public InputStream open(long start, long end) throws IOException {
        return BoundedInputStream.builder()
                .setInputStream(
                        Channels.newInputStream(Files.newByteChannel(copy).position(start)))
                .setMaxCount(end - start)
                .get();
    }

    @Override
    public Path spool() throws IOException {
        return Files.createTempFile(copy.getParent(), "", ".spool");
    }
}
