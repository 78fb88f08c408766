package dev.assay.spi.format.support;

import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Bytes that are appended and read back. All but the last megabyte go to a temporary file, which closing deletes. Once
 * the last were appended, any thread may read.
 */
public final class Spool implements Closeable {
    private static final int HELD_BYTES = 1 << 20;

    /** So many spools at once may each hold the full megabyte. */
    private static final int FEW = 16;

    private final int mostHeld;

    private @Nullable FileChannel file;
    private long written;
    private byte[] held = new byte[0];
    private int heldLength;

    public Spool() {
        this(1);
    }

    /** Creates one of a number of spools that are open at once. Among many, each holds less in memory. */
    public Spool(int among) {
        mostHeld = HELD_BYTES * FEW / Math.max(FEW, among);
    }

    public long size() {
        return written + heldLength;
    }

    /** Appends a buffer's bytes up to its position. */
    public void append(ByteBuffer bytes) throws IOException {
        int length = bytes.position();
        if (heldLength + length > mostHeld) {
            write(ByteBuffer.wrap(held, 0, heldLength));
            heldLength = 0;
        }
        if (length > mostHeld) {
            write(ByteBuffer.wrap(bytes.array(), bytes.arrayOffset(), length));
            return;
        }
        if (heldLength + length > held.length) {
            held = Arrays.copyOf(held, Math.min(mostHeld, 2 * (heldLength + length)));
        }
        System.arraycopy(bytes.array(), bytes.arrayOffset(), held, heldLength, length);
        heldLength += length;
    }

    public void read(long offset, byte[] bytes, int start, int length) throws IOException {
        int inFile = (int) Math.max(0, Math.min(length, written - offset));
        ByteBuffer buffer = ByteBuffer.wrap(bytes, start, inFile);
        while (buffer.hasRemaining()) {
            if (Objects.requireNonNull(file).read(buffer, offset + buffer.position() - start) < 0) {
                throw new EOFException("a temporary file was cut short");
            }
        }
        if (inFile < length) {
            System.arraycopy(held, (int) (offset + inFile - written), bytes, start + inFile, length - inFile);
        }
    }

    @Override
    public void close() throws IOException {
        if (file != null) {
            file.close();
        }
    }

    private void write(ByteBuffer buffer) throws IOException {
        if (file == null) {
            file = FileChannel.open(
                    Files.createTempFile("assay-", ".spool"),
                    StandardOpenOption.READ,
                    StandardOpenOption.WRITE,
                    StandardOpenOption.DELETE_ON_CLOSE);
        }
        while (buffer.hasRemaining()) {
            written += file.write(buffer);
        }
    }
}
