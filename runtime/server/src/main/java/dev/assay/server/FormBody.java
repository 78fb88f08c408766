package dev.assay.server;

import io.vertx.core.buffer.Buffer;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.FileUtils;

/** A multipart form with files. It goes to a temporary folder as it comes, and is never held in memory. */
final class FormBody implements Body {
    private final String contentType;
    private final Limits limits;
    private final Budget.Claim memory;
    private final Budget.Claim disk;
    private final Path folder;
    private final Path form;
    private final OutputStream out;

    FormBody(String contentType, Limits limits, Budget.Claim memory, Budget.Claim disk) {
        this.contentType = contentType;
        this.limits = limits;
        this.memory = memory;
        this.disk = disk;
        try {
            folder = Files.createTempDirectory("assay-upload-");
            form = folder.resolve("form");
            out = Files.newOutputStream(form);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public long mostBytes() {
        return limits.uploadBytes();
    }

    @Override
    public int secondsToArrive() {
        return limits.seconds();
    }

    @Override
    public Refusal tooLong() {
        return Refusal.tooLarge("the upload is larger than the limit of " + (mostBytes() >> 20)
                + " MiB. Compress the file with gzip, or raise the server's ASSAY_UPLOAD_LIMIT.");
    }

    /** Writes on the event loop: a piece is a few kilobytes, which the page cache takes at once. */
    @Override
    public void append(Buffer piece) {
        disk.add(piece.length());
        try {
            out.write(piece.getBytes());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public Job read() throws IOException {
        out.close();
        memory.add(Footprint.OF_READING_FILES);
        Form parts = new Form(folder, memory);
        try (InputStream in = Files.newInputStream(form)) {
            parts.read(contentType, in);
        }
        Files.delete(form);
        return parts.job();
    }

    @Override
    public void close() {
        try (disk;
                out) {
            FileUtils.deleteQuietly(folder.toFile());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
