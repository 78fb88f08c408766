package dev.assay.lambda;

import dev.assay.InputException;
import dev.assay.Source;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** An upload as the engine reads it. Only a format that needs to seek is copied to the disk. */
final class UploadSource implements Source {
    private final Storage storage;
    private final Upload upload;
    private final long size;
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
    public long size() {
        return size;
    }

    @Override
    public InputStream open(long start, long end) {
        return new WatchedStream(storage.open(upload, start, end)) {
            @Override
            public int read(byte[] bytes, int offset, int length) throws IOException {
                try {
                    return in.read(bytes, offset, length);
                } catch (RuntimeException e) {
                    fault = e;
                    throw e;
                }
            }
        };
    }

    /** The disk outlives a call that is killed. With one name for each sandbox, the next call frees what that left. */
    @Override
    public Path spool() throws IOException {
        String sandbox = String.valueOf(System.getenv("AWS_LAMBDA_RUNTIME_API")).replaceAll("\\W", "-");
        Path file = Path.of(System.getProperty("java.io.tmpdir"), "assay-" + sandbox + ".spool");
        Files.deleteIfExists(file);
        if (size > file.resolveSibling("").toFile().getUsableSpace()) {
            throw new InputException(name() + " is in a format that is read from the disk, and is larger than"
                    + " the function's. Raise the stack's DiskSize, or upload the rows as JSON Lines.");
        }
        return file;
    }

    /** Throws what S3 threw, if it did. A format's parser may have caught that, and blamed the file. */
    void requireUnbroken() {
        RuntimeException thrown = fault;
        if (thrown != null) {
            throw thrown;
        }
    }
}
