package dev.assay.internal.rows;

import dev.assay.spi.format.Chunk;
import dev.assay.spi.format.RowReader;
import dev.assay.spi.format.support.ParsedRow;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An input whose first chunk can be read ahead, to choose metrics and options by, and is not lost even if it came from a pipe. */
public final class PeekedRows implements RowSource, Closeable {
    public static final int ROWS = 64;

    private final RowSource input;
    private final String name;
    private @Nullable Chunk first;
    private @Nullable RowReader started;
    private int systems = 1;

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

    /** Does the same for an input whose chunks hold several systems' versions of each row. */
    public @Nullable Chunk first(int systems) throws IOException {
        this.systems = systems;
        return first();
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
            private int replayed;

            @Override
            public @Nullable Chunk next(int maxRows) throws IOException {
                Chunk ahead = first;
                if (ahead == null || replayed == ahead.size()) {
                    return ahead == null ? null : inner.next(maxRows);
                }
                // A slow metric asks for few rows at a time, so that its threads share them.
                int size = (int) Math.min((long) maxRows * systems, ahead.size() - replayed);
                replayed += size;
                return size == ahead.size() ? ahead : parsed(ahead, replayed - size, replayed);
            }
        };
    }

    @Override
    public void close() throws IOException {
        if (started != null) {
            started.close();
        }
    }

    /** Only one thread may parse a chunk, so its slices are parsed before they go to several. */
    private static Chunk parsed(Chunk chunk, int start, int end) {
        List<ParsedRow> rows = new ArrayList<>();
        for (int i = start; i < end; i++) {
            rows.add(ParsedRow.of(chunk, i));
        }
        return ParsedRow.chunk(rows);
    }
}
