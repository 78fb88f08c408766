package dev.assay.internal.rows;

import java.io.Closeable;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** An input whose first chunk can be read ahead, to choose metrics by, and is not lost even if it came from a pipe. */
public final class PeekedRows implements RowSource, Closeable {
    private static final int ROWS = 64;

    private final RowSource input;
    private final String name;
    private @Nullable Chunk first;
    private @Nullable RowReader started;

    public PeekedRows(RowSource input) {
        this(input, input.name());
    }

    public PeekedRows(RowSource input, String name) {
        this.input = input;
        this.name = name;
    }

    /** Returns the first rows, or null if there are none. */
    public @Nullable Chunk first() throws IOException {
        if (started == null) {
            started = input.open();
            first = started.next(ROWS);
        }
        return first;
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public void keepForRereading() throws IOException {
        input.keepForRereading();
    }

    @Override
    public RowReader open() throws IOException {
        RowReader reader = started;
        started = null;
        if (reader == null) {
            return input.open();
        }
        return new ForwardingReader(reader) {
            private boolean replayed;

            @Override
            public @Nullable Chunk next(int maxRows) throws IOException {
                Chunk chunk = replayed ? inner.next(maxRows) : first;
                replayed = true;
                return chunk;
            }
        };
    }

    @Override
    public void close() throws IOException {
        if (started != null) {
            started.close();
        }
    }
}
