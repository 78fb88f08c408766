package dev.assay.spi.format;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** Bytes with a name: a file, standard input or an S3 object. */
public interface ByteSource extends Closeable {
    int HEAD_BYTES = 64 * 1024;

    /** Returns the name that errors show. Its extension hints at the format. */
    String name();

    /** Opens the bytes from their start. Unless {@link #file} was called, a pipe can be opened only once. */
    InputStream open() throws IOException;

    /** Returns up to {@link #HEAD_BYTES} of the first bytes. A later {@link #open} still starts with them. */
    default byte[] head() throws IOException {
        try (InputStream in = open()) {
            return in.readNBytes(HEAD_BYTES);
        }
    }

    /** Returns the number of bytes, or -1 if that is not known. */
    long size();

    /** Returns the bytes as a file, spooling them to a temporary one if need be. It lasts until this is closed. */
    Path file() throws IOException;

    /** Copies the bytes to a temporary file for {@link #file}, and returns it. A failure deletes it. */
    default Path copyTo(Path file) throws IOException {
        // Files.copy would replace the file, and so lose its private permissions.
        try (OutputStream out = Files.newOutputStream(file);
                InputStream in = open()) {
            in.transferTo(out);
        } catch (IOException | RuntimeException e) {
            Files.deleteIfExists(file);
            throw e;
        }
        return file;
    }

    /** Makes sure that {@link #open} can be called more than once. */
    void keepForRereading() throws IOException;
}
