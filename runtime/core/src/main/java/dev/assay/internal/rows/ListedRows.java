package dev.assay.internal.rows;

import dev.assay.api.BadRowException;
import dev.assay.spi.format.Chunk;
import dev.assay.spi.format.RawRow;
import dev.assay.spi.format.RowReader;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Rows that are already in memory, each a map from column to value.
 *
 * @param places names the row with an index, for errors
 */
public record ListedRows(String name, List<?> rows, IntFunction<String> places) implements RowSource {
    public ListedRows(String name, List<?> rows) {
        this(name, rows, index -> name + ", row " + (index + 1));
    }

    @Override
    public void keepForRereading() {}

    @Override
    public RowReader open() {
        return new RowReader() {
            private int position;

            @Override
            public @Nullable Chunk next(int maxRows) {
                int first = position;
                position += Math.min(maxRows, rows.size() - first);
                return position == first ? null : new Slice(ListedRows.this, first, position - first);
            }

            @Override
            public long position() {
                return position;
            }

            @Override
            public long size() {
                return rows.size();
            }

            @Override
            public void close() {}
        };
    }

    private record Slice(ListedRows input, int first, int size) implements Chunk {
        @Override
        public RawRow row(int index) {
            if (input.rows().get(first + index) instanceof Map<?, ?> columns) {
                return RawRow.of(columns);
            }
            throw new BadRowException(
                    "not an object. Write a row as {\"prediction\": \"...\", \"reference\": \"...\"}.");
        }

        @Override
        public String place(int index) {
            return input.places().apply(first + index);
        }
    }
}
