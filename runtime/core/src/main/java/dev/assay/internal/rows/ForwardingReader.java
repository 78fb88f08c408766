package dev.assay.internal.rows;

import java.io.IOException;
import java.util.Map;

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
    public long unanswered() {
        return inner.unanswered();
    }

    @Override
    public Map<String, String> warnings() {
        return inner.warnings();
    }

    @Override
    public void close() throws IOException {
        inner.close();
    }
}
