package dev.assay.internal.parquet;

import dev.assay.spi.format.RangedSource;
import dev.assay.spi.format.support.Limits;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.Util;

/** What a Parquet file says of itself at its end, from the byte {@code start} on. */
record Footer(FileMetaData metadata, long start) {
    private static final int TAIL_BYTES = 8;

    /** Parsed, the footer takes about ten times its bytes. */
    private static final int GROWTH = 10;

    static Footer read(String name, long size, RangedSource.Opener file) throws IOException {
        long end = size - TAIL_BYTES;
        if (end < 0) {
            throw Storage.damaged(name);
        }
        byte[] tail = bytes(file, end, TAIL_BYTES);
        int length = ByteBuffer.wrap(tail).order(ByteOrder.LITTLE_ENDIAN).getInt();
        if (!new String(tail, StandardCharsets.ISO_8859_1).endsWith("PAR1") || length <= 0 || length > end) {
            throw Storage.damaged(name);
        }
        if ((long) length * GROWTH > Limits.heldBytes()) {
            throw Limits.holdsTooMuch("the footer of " + name, "Save it with fewer, larger row groups.");
        }
        return new Footer(
                Util.readFileMetaData(new ByteArrayInputStream(bytes(file, end - length, length)), length),
                end - length);
    }

    private static byte[] bytes(RangedSource.Opener file, long start, int length) throws IOException {
        try (InputStream in = file.open(start, start + length)) {
            return in.readNBytes(length);
        }
    }
}
