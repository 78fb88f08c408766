package dev.assay.spi.format;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Bytes of known size that can be opened at any place, such as an S3 object's. */
public final class RangedSource implements ByteSource {
    /** Opens the bytes from {@code start} up to {@code end}. */
    public interface Opener {
        InputStream open(long start, long end) throws IOException;
    }

    /** Names a file to copy the bytes to. */
    public interface Spool {
        Path create() throws IOException;
    }

    /** Bytes that are made from a part of a source's. */
    public record Piece(long size, Opener opener) {}

    private final String name;
    private final long size;
    private final Opener opener;
    private final Spool spools;
    private byte @Nullable [] head;
    private @Nullable Path spool;

    public RangedSource(String name, long size, Opener opener, Spool spools) {
        this.name = name;
        this.size = size;
        this.opener = opener;
        this.spools = spools;
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public InputStream open() throws IOException {
        return spool == null ? opener.open(0, size) : Files.newInputStream(spool);
    }

    /** Opens the bytes from {@code start} up to {@code end}. */
    public InputStream open(long start, long end) throws IOException {
        return opener.open(start, end);
    }

    @Override
    public byte[] head() throws IOException {
        if (head == null) {
            try (InputStream in = opener.open(0, Math.min(size, HEAD_BYTES))) {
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
            spool = copyTo(spools.create());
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
}
