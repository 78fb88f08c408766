package dev.assay.internal.lines;

import dev.assay.Request.InputFormat;
import dev.assay.spi.format.ByteSource;
import dev.assay.spi.format.Chunk;
import dev.assay.spi.format.RowReader;
import java.io.IOException;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads a format in which no row spans lines. A block of lines that holds no row is passed over. */
public final class LineChunks implements RowReader {
    private final ByteSource source;
    private final LineReader reader;
    private final Function<Lines, Chunk> format;

    private final @Nullable InputFormat lineFormat;

    public LineChunks(
            ByteSource source, long firstLine, Function<Lines, Chunk> format, @Nullable InputFormat lineFormat)
            throws IOException {
        this.lineFormat = lineFormat;
        this.source = source;
        this.reader = new LineReader(source, firstLine);
        this.format = format;
    }

    @Override
    public @Nullable Chunk next(int maxRows) throws IOException {
        for (Lines lines = reader.next(maxRows); lines.size() > 0; lines = reader.next(maxRows)) {
            Chunk chunk = format.apply(lines);
            if (chunk.size() > 0) {
                return chunk;
            }
        }
        return null;
    }

    @Override
    public @Nullable InputFormat lineFormat() {
        return lineFormat;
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
}
