package dev.assay.internal.jsonlines;

import dev.assay.internal.lines.LineReader;
import dev.assay.internal.lines.Lines;
import dev.assay.internal.rows.ByteSource;
import dev.assay.internal.rows.Chunk;
import dev.assay.internal.rows.RowReader;
import dev.assay.internal.rows.RowSource;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** One JSON object on each line. Blank lines are not rows. */
public final class JsonLinesRows implements RowSource {
    private final ByteSource source;
    private final long firstLine;

    /** {@code firstLine} is above 1 where the source is a later part of a file. */
    public JsonLinesRows(ByteSource source, long firstLine) {
        this.source = source;
        this.firstLine = firstLine;
    }

    @Override
    public String name() {
        return source.name();
    }

    @Override
    public void keepForRereading() throws IOException {
        source.keepForRereading();
    }

    @Override
    public RowReader open() throws IOException {
        LineReader reader = new LineReader(source, firstLine);
        return new RowReader() {
            @Override
            public @Nullable Chunk next(int maxRows) throws IOException {
                for (Lines lines = reader.next(maxRows); lines.size() > 0; lines = reader.next(maxRows)) {
                    Chunk chunk = new JsonLinesChunk(lines);
                    if (chunk.size() > 0) {
                        return chunk;
                    }
                }
                return null;
            }

            @Override
            public long position() {
                return reader.position();
            }

            @Override
            public long size() {
                return source.size();
            }

            @Override
            public void close() throws IOException {
                reader.close();
            }
        };
    }
}
