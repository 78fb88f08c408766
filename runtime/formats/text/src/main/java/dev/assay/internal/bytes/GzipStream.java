package dev.assay.internal.bytes;

import dev.assay.internal.rows.BadInputException;
import dev.assay.internal.rows.Limits;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;

/** Unpacks gzip within the limit on expansion, and reports damage as bad input. */
public final class GzipStream extends CountingStream {
    private final String name;
    private final CountingStream packed;

    private GzipStream(String name, CountingStream packed) throws IOException {
        super(new GZIPInputStream(packed, 1 << 16));
        this.name = name;
        this.packed = packed;
    }

    public static InputStream open(String name, InputStream in) throws IOException {
        try {
            return new GzipStream(name, new CountingStream(in) {
                // Java 17 looks for a further member only if bytes are available, which a slow pipe would deny.
                @Override
                public int available() {
                    return 1;
                }
            });
        } catch (ZipException | EOFException e) {
            in.close();
            throw damaged(name);
        }
    }

    @Override
    public int read(byte[] bytes, int offset, int length) throws IOException {
        try {
            int read = super.read(bytes, offset, length);
            Limits.checkExpansion(name, packed.count(), count());
            return read;
        } catch (ZipException | EOFException e) {
            throw damaged(name);
        }
    }

    private static BadInputException damaged(String name) {
        return new BadInputException(name + " is a gzip file that is damaged or cut short. Compress or copy it again.");
    }
}
