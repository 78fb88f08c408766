package dev.assay.spi.format.support;

import dev.assay.InputException;
import dev.assay.api.Message;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CoderResult;

/** Decodes text without its BOM. A bad byte is an error that names its line, where the JDK would put U+FFFD. */
public final class StrictReader extends Reader {
    /** What to do about bytes that are not text in the expected encoding. */
    public static final Message REMEDY = Message.of(
            "Save the file as UTF-8, or name its encoding, as in ", Message.setting("encoding", "windows-1252"), ".");

    private static final int BUFFER = 8192;

    private final String name;
    private final InputStream in;
    private final CharsetDecoder decoder;
    private final ByteBuffer bytes = ByteBuffer.allocate(BUFFER).limit(0);
    private final CharBuffer chars = CharBuffer.allocate(BUFFER).limit(0);
    private boolean ended;
    private long position;
    private long line = 1;
    private long rowStart = -1;
    private long rowLine;

    public StrictReader(String name, InputStream in, Charset charset) {
        this.name = name;
        this.in = in;
        this.decoder = charset.newDecoder();
    }

    /** Returns how many bytes were decoded. */
    public long position() {
        return position;
    }

    /** From here, holds what is read to the limit on a row, give or take a parser's buffer. */
    public void startRow(long lineOfRow) {
        rowStart = position;
        rowLine = lineOfRow;
    }

    /** Lifts the limit, to pass over something that is not kept. */
    public void endRow() {
        rowStart = -1;
    }

    public boolean isPastRowLimit() {
        return rowStart >= 0 && position - rowStart > Limits.ROW_BYTES + BUFFER;
    }

    @Override
    public int read(char[] target, int offset, int length) throws IOException {
        while (!chars.hasRemaining()) {
            if (ended && !bytes.hasRemaining()) {
                return -1;
            }
            decode();
        }
        int count = Math.min(length, chars.remaining());
        chars.get(target, offset, count);
        return count;
    }

    @Override
    public void close() throws IOException {
        in.close();
    }

    private void decode() throws IOException {
        if (isPastRowLimit()) {
            throw Limits.rowTooLong(name + ", line " + rowLine, "Look for a quote that is never closed.");
        }
        bytes.compact();
        int read = ended ? -1 : in.read(bytes.array(), bytes.position(), bytes.remaining());
        ended = read < 0;
        bytes.position(bytes.position() + Math.max(0, read)).flip();
        CoderResult result = decoder.decode(bytes, chars.clear(), ended);
        chars.flip();
        // The text before a bad byte is handed out first, so that errors come in the file's order.
        if (result.isError() && !chars.hasRemaining()) {
            throw new InputException(Message.of(
                    name + ", line " + line + ": not valid " + decoder.charset().name() + ". ", REMEDY));
        }
        char[] decoded = chars.array();
        for (int i = 0; i < chars.limit(); i++) {
            line += decoded[i] == '\n' ? 1 : 0;
        }
        if (position == 0 && chars.hasRemaining() && decoded[0] == '\uFEFF') {
            chars.position(1);
        }
        position += bytes.position();
    }
}
