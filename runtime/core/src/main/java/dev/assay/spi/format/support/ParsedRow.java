package dev.assay.spi.format.support;

import dev.assay.api.BadRowException;
import dev.assay.spi.format.Chunk;
import dev.assay.spi.format.RawRow;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A row that has been parsed, or else the reason why this row alone is bad. Any thread may use it. */
public record ParsedRow(@Nullable RawRow raw, @Nullable BadRowException fault, Supplier<String> place) {
    public static ParsedRow of(Chunk chunk, int index) {
        Supplier<String> place = new Place(chunk, index);
        try {
            return new ParsedRow(chunk.row(index), null, place);
        } catch (BadRowException e) {
            return new ParsedRow(null, e, place);
        }
    }

    /** Returns a chunk's rows without the bad ones, which the run will report or skip. */
    public static List<RawRow> goodRows(Chunk chunk) {
        List<RawRow> rows = new ArrayList<>();
        for (int i = 0; i < chunk.size(); i++) {
            RawRow row = of(chunk, i).raw;
            if (row != null) {
                rows.add(row);
            }
        }
        return rows;
    }

    public static Chunk chunk(List<ParsedRow> rows) {
        return new Rows(rows);
    }

    /** Returns the row, or throws its fault. */
    public RawRow row() {
        if (raw == null) {
            throw Objects.requireNonNull(fault);
        }
        return raw;
    }

    private record Place(Chunk chunk, int index) implements Supplier<String> {
        @Override
        public String get() {
            return chunk.place(index);
        }
    }

    private record Rows(List<ParsedRow> rows) implements Chunk {
        @Override
        public int size() {
            return rows.size();
        }

        @Override
        public RawRow row(int index) {
            return rows.get(index).row();
        }

        @Override
        public String place(int index) {
            return rows.get(index).place().get();
        }
    }
}
