package dev.assay.internal.match;

import dev.assay.InputException;
import dev.assay.api.BadRowException;
import dev.assay.api.Message;
import dev.assay.internal.fields.BoundRow;
import dev.assay.internal.fields.ColumnFinder;
import dev.assay.internal.rows.RowSource;
import dev.assay.internal.spool.KeptRows;
import dev.assay.spi.format.Chunk;
import dev.assay.spi.format.RowReader;
import dev.assay.spi.format.support.ParsedRow;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The rows of one system, out of an input in which a field says whose each row is. */
public final class SystemRows implements RowSource {
    private final String system;
    private final KeptRows kept;
    private final Map<String, Message> warnings = new HashMap<>();
    private int[] numbers = new int[16];
    private int size;

    private SystemRows(String system, KeptRows kept) {
        this.system = system;
        this.kept = kept;
    }

    /** Reads the input once, into {@code kept}. Returns a source for each value of the field, in order of first row. */
    public static List<SystemRows> split(
            RowSource all, Map<String, String> columns, String field, int most, KeptRows kept) throws IOException {
        Map<String, SystemRows> byName = new LinkedHashMap<>();
        ColumnFinder finder = new ColumnFinder(columns);
        try (RowReader reader = all.open()) {
            for (Chunk chunk; (chunk = reader.next(RowReader.CHUNK_ROWS)) != null; ) {
                for (int i = 0; i < chunk.size(); i++) {
                    ParsedRow row = ParsedRow.of(chunk, i);
                    byName.computeIfAbsent(systemOf(row, finder, field), name -> new SystemRows(name, kept))
                            .add(row);
                    if (byName.size() > most) {
                        throw new InputException("\"" + field + "\" has more values than the limit of " + most
                                + " systems. Name the field that holds each row's system.");
                    }
                }
            }
            byName.values().forEach(system -> system.warnings.putAll(reader.warnings()));
        }
        return List.copyOf(byName.values());
    }

    @Override
    public String name() {
        return system;
    }

    @Override
    public void keepForRereading() {}

    @Override
    public RowReader open() {
        return new RowReader() {
            private int position;

            @Override
            public @Nullable Chunk next(int maxRows) throws IOException {
                List<ParsedRow> rows = new ArrayList<>();
                for (long bytes = 0; position < size && rows.size() < maxRows && bytes < CHUNK_BYTES; ) {
                    KeptRows.Kept row = kept.get(numbers[position++]);
                    rows.add(row.parsed());
                    bytes += row.bytes();
                }
                return rows.isEmpty() ? null : ParsedRow.chunk(rows);
            }

            @Override
            public long position() {
                return position;
            }

            @Override
            public long size() {
                return size;
            }

            @Override
            public Map<String, Message> warnings() {
                return warnings;
            }

            @Override
            public void close() {}
        };
    }

    private void add(ParsedRow row) throws IOException {
        if (size == numbers.length) {
            numbers = Arrays.copyOf(numbers, 2 * size);
        }
        numbers[size++] = kept.add("", row.place().get(), row.row());
    }

    /** A row of unknown system cannot be skipped: the rows after it might be matched with the wrong ones. */
    private static String systemOf(ParsedRow row, ColumnFinder finder, String field) {
        try {
            return new BoundRow(row.row(), finder, 0).label(field);
        } catch (BadRowException e) {
            throw new InputException(Message.of(row.place().get(), ": ", e.message()));
        }
    }
}
