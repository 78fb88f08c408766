package dev.assay.internal.pairing;

import dev.assay.api.BadRowException;
import dev.assay.internal.fields.BoundRow;
import dev.assay.internal.fields.ColumnFinder;
import dev.assay.internal.rows.BadInputException;
import dev.assay.internal.rows.Chunk;
import dev.assay.internal.rows.ForwardingReader;
import dev.assay.internal.rows.RawRow;
import dev.assay.internal.rows.RowReader;
import dev.assay.internal.rows.RowSource;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The rows of one system, out of an input in which a field says whose each row is. */
public record SystemRows(RowSource all, Map<String, String> columns, String field, String system) implements RowSource {
    /** Returns a source for each value of the field, in the order of their first rows. Each reads the input again. */
    public static List<SystemRows> split(RowSource all, Map<String, String> columns, String field, int most)
            throws IOException {
        all.keepForRereading();
        Set<String> names = new LinkedHashSet<>();
        ColumnFinder finder = new ColumnFinder(columns);
        try (RowReader reader = all.open()) {
            for (Chunk chunk = reader.next(RowReader.CHUNK_ROWS);
                    chunk != null;
                    chunk = reader.next(RowReader.CHUNK_ROWS)) {
                for (int i = 0; i < chunk.size(); i++) {
                    if (names.add(systemOf(chunk, i, finder, field)) && names.size() > most) {
                        throw new BadInputException("\"" + field + "\" has more values than the limit of " + most
                                + " systems. Name the field that holds each row's system.");
                    }
                }
            }
        }
        return names.stream()
                .map(name -> new SystemRows(all, columns, field, name))
                .toList();
    }

    /** Returns this system's rows out of another reading of the same input. */
    public RowSource among(RowSource rows) {
        return new SystemRows(rows, columns, field, system);
    }

    @Override
    public String name() {
        return system;
    }

    @Override
    public void keepForRereading() {}

    @Override
    public RowReader open() throws IOException {
        ColumnFinder finder = new ColumnFinder(columns);
        return new ForwardingReader(all.open()) {
            @Override
            public @Nullable Chunk next(int maxRows) throws IOException {
                for (Chunk chunk = inner.next(maxRows); chunk != null; chunk = inner.next(maxRows)) {
                    List<Integer> own = new ArrayList<>();
                    for (int i = 0; i < chunk.size(); i++) {
                        if (systemOf(chunk, i, finder, field).equals(system)) {
                            own.add(i);
                        }
                    }
                    if (!own.isEmpty()) {
                        return new Picked(chunk, own);
                    }
                }
                return null;
            }
        };
    }

    /** A row of unknown system cannot be skipped: the rows after it might pair with the wrong ones. */
    private static String systemOf(Chunk chunk, int index, ColumnFinder finder, String field) {
        try {
            return new BoundRow(chunk.row(index), finder, 0).label(field);
        } catch (BadRowException e) {
            throw new BadInputException(chunk.place(index) + ": " + e.getMessage());
        }
    }

    private record Picked(Chunk chunk, List<Integer> indexes) implements Chunk {
        @Override
        public int size() {
            return indexes.size();
        }

        @Override
        public RawRow row(int index) {
            return chunk.row(indexes.get(index));
        }

        @Override
        public String place(int index) {
            return chunk.place(indexes.get(index));
        }
    }
}
