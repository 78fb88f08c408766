package dev.assay.internal.textfile;

import dev.assay.spi.format.support.CountingStream;
import java.io.IOException;
import java.io.InputStream;

/** Gives line feeds to text whose lines end in CR alone, which Excel for Mac still offers. */
final class CarriageReturnLines extends CountingStream {
    private boolean afterReturn;

    CarriageReturnLines(InputStream utf8) {
        super(utf8);
    }

    static boolean areIn(String start) {
        return start.indexOf('\n') < 0 && start.stripTrailing().indexOf('\r') >= 0;
    }

    @Override
    public int read(byte[] bytes, int offset, int length) throws IOException {
        int read = super.read(bytes, offset, length);
        int end = offset;
        for (int i = offset; i < offset + read; i++) {
            byte b = bytes[i];
            if (b != '\n' || !afterReturn) {
                bytes[end++] = b == '\r' ? (byte) '\n' : b;
            }
            afterReturn = b == '\r';
        }
        return read <= 0 ? read : end > offset ? end - offset : read(bytes, offset, length);
    }
}
