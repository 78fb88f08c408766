package dev.assay.internal.textfile;

import dev.assay.InputException;
import dev.assay.spi.format.ByteSource;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.Locale;

/** How a text file is packed. */
enum Compression {
    NONE,
    GZIP,
    ZSTD;

    static Compression of(byte[] head) {
        FileSignature signature = FileSignature.of(head);
        return signature == FileSignature.GZIP ? GZIP : signature == FileSignature.ZSTD ? ZSTD : NONE;
    }

    InputStream open(ByteSource source) throws IOException {
        return this == NONE ? source.open() : new UnpackedStream(source.name(), this, source.open());
    }

    /** Unpacks the first bytes, given as they are stored. The source can still be opened from its start. */
    byte[] head(ByteSource source, byte[] packed) throws IOException {
        if (this == NONE) {
            return packed;
        }
        if (this == ZSTD) {
            // Its decoder yields nothing until it has filled a window, which may take megabytes.
            source.keepForRereading();
            try (InputStream in = open(source)) {
                return in.readNBytes(ByteSource.HEAD_BYTES);
            }
        }
        byte[] bytes = new byte[ByteSource.HEAD_BYTES];
        int filled = 0;
        try (InputStream in = new UnpackedStream(source.name(), this, new ByteArrayInputStream(packed))) {
            // In small steps, since a read that fails yields none of its bytes.
            for (int read = 0; read >= 0 && filled < bytes.length; ) {
                read = in.read(bytes, filled, Math.min(1024, bytes.length - filled));
                filled += Math.max(0, read);
            }
        } catch (InputException e) {
            // The head of a longer file is cut short by design.
            if (packed.length < ByteSource.HEAD_BYTES) {
                throw e;
            }
        }
        return Arrays.copyOf(bytes, filled);
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
