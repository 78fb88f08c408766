package dev.assay.internal.rows;

import dev.assay.spi.format.Chunk;
import dev.assay.spi.format.RawRow;
import dev.assay.spi.format.RowReader;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** One input as that of several systems: each row comes once for each of them, and is read only once. */
public record RepeatedRows(RowSource input, int systems) implements RowSource {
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
        return new ForwardingReader(input.open()) {
            @Override
            public @Nullable Chunk next(int maxRows) throws IOException {
                Chunk rows = inner.next(maxRows);
                return rows == null ? null : new Repeated(rows, systems);
            }
        };
    }

    private record Repeated(Chunk rows, int systems) implements Chunk {
        @Override
        public int size() {
            return rows.size() * systems;
        }

        @Override
        public RawRow row(int index) {
            return rows.row(index / systems);
        }

        @Override
        public String place(int index) {
            return rows.place(index / systems);
        }
    }
}
