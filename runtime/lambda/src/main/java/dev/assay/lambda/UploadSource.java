package dev.assay.lambda;

import dev.assay.internal.bytes.CountingStream;
import dev.assay.internal.rows.BadInputException;
import dev.assay.internal.rows.ByteSource;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** An upload as the engine's readers see it. Only a format that needs to seek is copied to the disk. */
final class UploadSource implements ByteSource {
    private final Storage storage;
    private final Upload upload;
    private final long size;
    private byte @Nullable [] head;
    private @Nullable Path spool;
    private volatile @Nullable RuntimeException fault;

    UploadSource(Storage storage, Order order) {
        this.storage = storage;
        this.upload = order.upload();
        this.size = order.size();
    }

    @Override
    public String name() {
        return upload.location().key();
    }

    @Override
    public InputStream open() {
        return new CountingStream(storage.open(upload, 0, size)) {
            @Override
            public int read(byte[] bytes, int offset, int length) throws IOException {
                try {
                    return super.read(bytes, offset, length);
                } catch (RuntimeException e) {
                    fault = e;
                    throw e;
                }
            }
        };
    }

    /** Throws what S3 threw, if it did. A format's parser may have caught that, and blamed the file. */
    void requireUnbroken() {
        RuntimeException thrown = fault;
        if (thrown != null) {
            throw thrown;
        }
    }

    @Override
    public byte[] head() throws IOException {
        if (head == null) {
            try (InputStream in = storage.open(upload, 0, Math.min(size, HEAD_BYTES))) {
                head = in.readAllBytes();
            }
        }
        return head;
    }

    @Override
    public long size() {
        return size;
    }

    @Override
    public Path file() throws IOException {
        if (spool == null) {
            Path file = spoolPath();
            Files.deleteIfExists(file);
            if (size > file.resolveSibling("").toFile().getUsableSpace()) {
                throw new BadInputException(name() + " is in a format that is read from the disk, and is larger than"
                        + " the function's. Raise the stack's DiskSize, or upload the rows as JSON Lines.");
            }
            try (InputStream in = open()) {
                Files.copy(in, file);
            } catch (IOException | RuntimeException e) {
                Files.deleteIfExists(file);
                throw e;
            }
            spool = file;
        }
        return spool;
    }

    @Override
    public void keepForRereading() {}

    @Override
    public void close() throws IOException {
        if (spool != null) {
            Files.deleteIfExists(spool);
        }
    }

    /** The disk outlives a call that is killed. With one name for each sandbox, the next call frees what that left. */
    private static Path spoolPath() {
        String sandbox = String.valueOf(System.getenv("AWS_LAMBDA_RUNTIME_API")).replaceAll("\\W", "-");
        return Path.of(System.getProperty("java.io.tmpdir"), "assay-" + sandbox + ".spool");
    }
}
