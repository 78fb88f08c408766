package dev.assay.internal.rows;

import dev.assay.Request.InputFormat;
import dev.assay.api.Message;
import dev.assay.spi.format.RowReader;
import java.io.IOException;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A reader that takes its chunks from another, and leaves all else to it. */
public abstract class ForwardingReader implements RowReader {
    protected final RowReader inner;

    protected ForwardingReader(RowReader inner) {
        this.inner = inner;
    }

    @Override
    public long position() {
        return inner.position();
    }

    @Override
    public long size() {
        return inner.size();
    }

    @Override
    public @Nullable InputFormat lineFormat() {
        return inner.lineFormat();
    }

    @Override
    public Map<String, Message> warnings() {
        return inner.warnings();
    }

    @Override
    public void close() throws IOException {
        inner.close();
    }
}
