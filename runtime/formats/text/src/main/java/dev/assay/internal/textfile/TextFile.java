package dev.assay.internal.textfile;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.spi.format.ByteSource;
import dev.assay.spi.format.ReadOptions;
import dev.assay.spi.format.support.FileNames;
import dev.assay.spi.format.support.StreamSource;
import dev.assay.spi.format.support.StrictReader;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;

/** A file's text as lines of UTF-8, however it is stored. */
public final class TextFile {
    private final ByteSource source;
    private final Compression compression;
    private final Charset charset;
    private final boolean carriageReturns;
    private final String start;

    /** Looks at the first bytes, and refuses a file that is plainly not text. */
    public TextFile(ByteSource source, ReadOptions options) throws IOException {
        this.source = source;
        byte[] stored = source.head();
        this.compression = Compression.of(stored);
        byte[] head = compression.head(source, stored);
        FileSignature signature = FileSignature.of(head);
        if (signature != null) {
            throw signature.refusal(source.name(), compression);
        }
        this.charset = Encoding.of(head, options.charset());
        String text = new String(head, charset);
        this.carriageReturns = CarriageReturnLines.areIn(text);
        text = text.startsWith("\uFEFF") ? text.substring(1) : text;
        this.start = carriageReturns ? text.replace('\r', '\n') : text;
    }

    public String name() {
        return source.name();
    }

    /** Returns the name's extension in lower case, past that of any compression. */
    public String extension() {
        return FileNames.extension(name());
    }

    /** Returns the first characters, without a BOM. Bad bytes show as U+FFFD. */
    public String start() {
        return start;
    }

    /** Returns whether the source's own bytes are lines of UTF-8. */
    public boolean isPlain() {
        return compression == Compression.NONE && !carriageReturns && charset.equals(UTF_8);
    }

    /** Returns the number of bytes that a reader will go through, or -1 if that is not known. */
    public long size() {
        return isPlain() ? source.size() : -1;
    }

    /** Returns the source itself if it is plain, or else a new one that yields it as lines of UTF-8. */
    public ByteSource utf8() {
        return isPlain() ? source : new StreamSource(source.name(), -1, true, this::open);
    }

    /** Opens the text from its start. */
    public StrictReader reader() throws IOException {
        return new StrictReader(source.name(), utf8().open(), UTF_8);
    }

    /** Makes sure that the text can be opened more than once. Call it before the text is first opened. */
    public void keepForRereading() throws IOException {
        // A second download costs more than a spool, and an object of columns is opened once for each.
        source.file();
    }

    private InputStream open() throws IOException {
        InputStream in = Encoding.toUtf8(source.name(), compression.open(source), charset);
        return carriageReturns ? new CarriageReturnLines(in) : in;
    }
}
