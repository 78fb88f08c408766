package dev.assay.spi.format.support;

import dev.assay.spi.format.ByteSource;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Bytes that come as a stream, and are spooled to a temporary file only when something needs that. */
public final class StreamSource implements ByteSource {
    public interface Opener {
        InputStream open() throws IOException;
    }

    private final String name;
    private final long size;
    private final boolean reopens;
    private final Opener opener;
    private boolean opened;
    private @Nullable Path spool;
    private byte @Nullable [] head;

    /** A pipe whose head was read and put back. */
    private @Nullable InputStream peeked;

    /** {@code reopens} says whether the opener gives the same bytes each time, as S3 does and a pipe does not. */
    public StreamSource(String name, long size, boolean reopens, Opener opener) {
        this.name = name;
        this.size = size;
        this.reopens = reopens;
        this.opener = opener;
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public InputStream open() throws IOException {
        if (spool != null) {
            return Files.newInputStream(spool);
        }
        InputStream waiting = peeked;
        if (waiting != null) {
            peeked = null;
            return waiting;
        }
        if (opened && !reopens) {
            throw new IOException(name + " can be read only once");
        }
        opened = true;
        return opener.open();
    }

    @Override
    public byte[] head() throws IOException {
        if (head == null && (reopens || spool != null)) {
            head = ByteSource.super.head();
        } else if (head == null) {
            InputStream in = open();
            // FileInputStream's own readNBytes(int) seeks, which a pipe refuses.
            byte[] bytes = new byte[HEAD_BYTES];
            head = Arrays.copyOf(bytes, in.readNBytes(bytes, 0, bytes.length));
            peeked = new SequenceInputStream(new ByteArrayInputStream(head), in);
        }
        return head;
    }

    @Override
    public long size() {
        return spool == null ? size : spool.toFile().length();
    }

    @Override
    public Path file() throws IOException {
        if (spool == null) {
            Path file = Files.createTempFile("assay-", ".spool");
            file.toFile().deleteOnExit();
            spool = copyTo(file);
        }
        return spool;
    }

    @Override
    public void keepForRereading() throws IOException {
        if (!reopens) {
            file();
        }
    }

    @Override
    public void close() throws IOException {
        if (peeked != null) {
            peeked.close();
        }
        if (spool != null) {
            Files.deleteIfExists(spool);
        }
    }
}
