package dev.assay.internal.rows;

import dev.assay.InputException;
import dev.assay.api.Message;
import dev.assay.spi.format.Chunk;
import dev.assay.spi.format.RawRow;
import dev.assay.spi.format.RowReader;
import java.io.IOException;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Just one row of another input. The rows before it are counted, and not parsed. */
public record OneRowOf(RowSource input, long number) implements RowSource {
    @Override
    public String name() {
        return input.name();
    }

    @Override
    public void keepForRereading() throws IOException {
        input.keepForRereading();
    }

    @Override
    public RowReader open() throws IOException {
        RowReader reader = input.open();
        return new RowReader() {
            private long rowsRead;

            @Override
            public @Nullable Chunk next(int maxRows) throws IOException {
                while (rowsRead < number) {
                    Chunk chunk = reader.next(RowReader.CHUNK_ROWS);
                    if (chunk == null) {
                        throw new InputException(name() + " has " + Counted.rows(rowsRead) + ", so there is no row "
                                + number + ". Rows count from 1.");
                    }
                    rowsRead += chunk.size();
                    if (rowsRead >= number) {
                        return new OneRow(chunk, (int) (chunk.size() - 1 - (rowsRead - number)));
                    }
                }
                return null;
            }

            @Override
            public long position() {
                return Math.min(rowsRead, number);
            }

            @Override
            public long size() {
                return number;
            }

            @Override
            public Map<String, Message> warnings() {
                return reader.warnings();
            }

            @Override
            public void close() throws IOException {
                reader.close();
            }
        };
    }

    private record OneRow(Chunk chunk, int index) implements Chunk {
        @Override
        public int size() {
            return 1;
        }

        @Override
        public RawRow row(int unused) {
            return chunk.row(index);
        }

        @Override
        public String place(int unused) {
            return chunk.place(index);
        }
    }
}
