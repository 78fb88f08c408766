package dev.assay.internal.jsonlines;

import dev.assay.internal.lines.LineChunks;
import dev.assay.internal.rows.ByteSource;
import dev.assay.internal.rows.RowReader;
import dev.assay.internal.rows.RowSource;
import java.io.IOException;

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
        return new LineChunks(source, firstLine, JsonLinesChunk::new);
    }
}
