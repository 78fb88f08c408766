package dev.assay.internal.rows;

import dev.assay.InputException;
import dev.assay.spi.format.ByteSource;
import dev.assay.spi.format.support.StreamSource;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;

/** A regular file. */
public record FileSource(Path file) implements ByteSource {
    /** Returns a source for whatever a path names, which may be a pipe. */
    public static ByteSource of(Path path) {
        if (!Files.exists(path)) {
            throw new InputException(path + ": there is no such file. Check the path.");
        }

        if (!Files.isReadable(path)) {
            throw new InputException(path + " cannot be read. Check its permissions.");
        }
        return Files.isRegularFile(path)
                ? new FileSource(path)
                : new StreamSource(path.toString(), -1, false, () -> new FileInputStream(path.toFile()));
    }

    /** Returns what is equal for all the names of one file. */
    public Object identity() throws IOException {
        Object key = Files.readAttributes(file, BasicFileAttributes.class).fileKey();
        return key == null ? file.toRealPath() : key;
    }

    @Override
    public String name() {
        return file.toString();
    }

    @Override
    public InputStream open() throws IOException {
        return new FileInputStream(file.toFile());
    }

    @Override
    public long size() {
        return file.toFile().length();
    }

    @Override
    public void keepForRereading() {}

    @Override
    public void close() {}
}
