package dev.assay.internal.textfile;

import dev.assay.InputException;
import dev.assay.spi.format.support.CountingStream;
import dev.assay.spi.format.support.Limits;
import io.airlift.compress.zstd.ZstdInputStream;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;
import org.jspecify.annotations.Nullable;

/** Unpacks gzip or zstd within the limit on expansion, and reports damage as bad input. */
final class UnpackedStream extends InputStream {
    private final String name;
    private final Compression compression;
    private final Packed packed;
    private @Nullable InputStream decoder;
    private long unpackedBytes;

    UnpackedStream(String name, Compression compression, InputStream in) {
        this.name = name;
        this.compression = compression;
        this.packed = new Packed(in);
    }

    @Override
    public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
    }

    @Override
    public int read(byte[] bytes, int offset, int length) throws IOException {
        int read;
        try {
            read = decoder().read(bytes, offset, length);
        } catch (IOException | RuntimeException e) {
            if (packed.failed) {
                throw e;
            }
            throw new InputException(name + " is a " + compression + " file that is damaged or cut short"
                    + (compression == Compression.ZSTD ? ", or was packed with a window over 8 MiB" : "")
                    + ". Compress or copy it again.");
        }
        unpackedBytes += Math.max(0, read);
        Limits.checkExpansion(name, packed.count(), unpackedBytes);
        return read;
    }

    @Override
    public void close() throws IOException {
        (decoder == null ? packed : decoder).close();
    }

    @SuppressWarnings("deprecation") // Spark brings a commons-compress from before the gzip builder.
    private InputStream decoder() throws IOException {
        if (decoder == null) {
            InputStream buffered = new BufferedInputStream(packed, 1 << 16);
            decoder = compression == Compression.ZSTD
                    ? new ZstdInputStream(buffered)
                    : new GzipCompressorInputStream(buffered, /* decompressConcatenated= */ true);
        }
        return decoder;
    }

    /** The decoders throw the same types for damage as a disk or a network does for its own faults. */
    private static final class Packed extends CountingStream {
        boolean failed;

        Packed(InputStream in) {
            super(in);
        }

        @Override
        public int read(byte[] bytes, int offset, int length) throws IOException {
            failed = true;
            int read = super.read(bytes, offset, length);
            failed = false;
            return read;
        }

        /** A buffer asks this between reads, and a pipe that was opened as a file may refuse. */
        @Override
        public int available() {
            return 0;
        }
    }
}
