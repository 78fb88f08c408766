package dev.assay.internal.formats;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.internal.bytes.CountingStream;
import dev.assay.internal.bytes.GzipStream;
import dev.assay.internal.bytes.Rereadable;
import dev.assay.internal.bytes.StrictReader;
import dev.assay.internal.bytes.Utf8;
import dev.assay.internal.bytes.Utf8Stream;
import dev.assay.internal.rows.BadInputException;
import dev.assay.internal.rows.ByteSource;
import dev.assay.internal.rows.ReadOptions;
import dev.assay.internal.rows.StreamSource;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** How a source's text is stored: packed or not, in which encoding, and with which line ends. */
final class Text implements Rereadable {
    private final ByteSource source;
    private final boolean gzip;
    private final Charset charset;
    private final boolean carriageReturns;

    /** The first characters, without a BOM. Bad bytes show as U+FFFD. */
    private final String start;

    /** Looks at the first bytes, and refuses a file that is plainly not text. */
    Text(ByteSource source, ReadOptions options) throws IOException {
        byte[] head = source.head();
        this.source = source;
        this.gzip = Magic.of(head) == Magic.GZIP;
        byte[] bytes = gzip ? unpack(source.name(), head) : head;
        Magic magic = Magic.of(bytes);
        if (magic != null) {
            throw magic.refusal(source.name(), gzip);
        }
        this.charset = charset(bytes, options.charset());
        String text = new String(bytes, charset);
        // Excel for Mac still offers lines that end in CR alone.
        this.carriageReturns = text.indexOf('\n') < 0 && text.stripTrailing().indexOf('\r') >= 0;
        text = text.startsWith("\uFEFF") ? text.substring(1) : text;
        this.start = carriageReturns ? text.replace('\r', '\n') : text;
    }

    /** Returns whether the source's own bytes are lines of UTF-8. */
    boolean isPlain() {
        return !gzip && !carriageReturns && charset.equals(UTF_8);
    }

    /** Returns the source itself if it is plain, or else a new one that yields it as lines of UTF-8. */
    ByteSource utf8() {
        return isPlain() ? source : new StreamSource(source.name(), -1, true, this::open);
    }

    @Override
    public String name() {
        return source.name();
    }

    @Override
    public String start() {
        return start;
    }

    @Override
    public long size() {
        return isPlain() ? source.size() : -1;
    }

    @Override
    public void keepForRereading() throws IOException {
        // A second download costs more than a spool, and an object of columns is opened once for each.
        source.file();
    }

    @Override
    public StrictReader reader() throws IOException {
        return new StrictReader(source.name(), utf8().open(), UTF_8);
    }

    private InputStream open() throws IOException {
        InputStream in = gzip ? GzipStream.open(source.name(), source.open()) : source.open();
        if (!charset.equals(UTF_8)) {
            in = new Utf8Stream(new StrictReader(source.name(), in, charset));
        }
        return !carriageReturns
                ? in
                : new CountingStream(in) {
                    private boolean afterReturn;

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
                };
    }

    private static byte[] unpack(String name, byte[] head) throws IOException {
        byte[] bytes = new byte[ByteSource.HEAD_BYTES];
        int filled = 0;
        try (InputStream in = GzipStream.open(name, new ByteArrayInputStream(head))) {
            for (int read = 0; read >= 0 && filled < bytes.length; ) {
                read = in.read(bytes, filled, bytes.length - filled);
                filled += Math.max(0, read);
            }
        } catch (BadInputException e) {
            // The head of a longer file is cut short by design.
            if (head.length < ByteSource.HEAD_BYTES) {
                throw e;
            }
        }
        return Arrays.copyOf(bytes, filled);
    }

    private static Charset charset(byte[] bytes, @Nullable Charset named) {
        String first = new String(bytes, 0, Math.min(4, bytes.length), ISO_8859_1);
        if (first.equals("\u00FF\u00FE\0\0") || first.equals("\0\0\u00FE\u00FF")) {
            return Charset.forName(bytes[0] == 0 ? "UTF-32BE" : "UTF-32LE");
        }
        if (first.startsWith("\u00FF\u00FE") || first.startsWith("\u00FE\u00FF")) {
            return StandardCharsets.UTF_16;
        }
        Charset wide = utf16WithoutBom(bytes);
        if (wide != null) {
            return wide;
        }
        // One flag covers all of a run's files, and must not garble those that are UTF-8.
        return named == null || (!named.name().startsWith("UTF") && showsUtf8(bytes)) ? UTF_8 : named;
    }

    /** Spaces, digits and line ends put zero bytes in UTF-16 of any script, and nearly all on one side. */
    private static @Nullable Charset utf16WithoutBom(byte[] bytes) {
        int length = Math.min(bytes.length, 2048);
        int[] zeros = new int[2];
        for (int i = 0; i < length; i++) {
            zeros[i & 1] += bytes[i] == 0 ? 1 : 0;
        }
        int most = Math.max(zeros[0], zeros[1]);
        if (bytes.length % 2 != 0 || most < 2 + length / 32 || Math.min(zeros[0], zeros[1]) * 4 > most) {
            return null;
        }
        return zeros[1] == most ? StandardCharsets.UTF_16LE : StandardCharsets.UTF_16BE;
    }

    private static boolean showsUtf8(byte[] bytes) {
        int invalid = Utf8.firstInvalid(bytes, 0, bytes.length);
        if (invalid >= 0 && invalid < ByteSource.HEAD_BYTES - 3) {
            return false;
        }
        for (int i = 0; i < (invalid < 0 ? bytes.length : invalid); i++) {
            if (bytes[i] < 0) {
                return true;
            }
        }
        return false;
    }
}
