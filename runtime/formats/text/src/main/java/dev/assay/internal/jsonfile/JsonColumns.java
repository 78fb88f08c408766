package dev.assay.internal.jsonfile;

import dev.assay.InputException;
import dev.assay.internal.textfile.TextFile;
import dev.assay.spi.format.support.Limits;
import dev.assay.spi.format.support.Records;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An object of columns, as pandas writes by default. Each has a cursor of its own, so none is held in memory. */
final class JsonColumns implements Records {
    private final String name;
    private final List<String> names = new ArrayList<>();
    private final List<JsonCursor> cursors = new ArrayList<>();
    private final long rows;
    private long count;

    JsonColumns(TextFile file, List<Outline> columns) throws IOException {
        this.name = file.name();
        Outline first = columns.get(0);
        this.rows = first.size();
        for (Outline column : columns) {
            if (names.contains(column.key())) {
                throw new InputException(name + ": the key \"" + column.key() + "\" is there twice. Keep one.");
            }
            if (column.size() != rows) {
                throw new InputException(name + ": \"" + first.key() + "\" has " + rows + " items, but \""
                        + column.key() + "\" has " + column.size() + ". Each column needs one item for every row.");
            }
            names.add(column.key());
        }
        try {
            for (String key : names) {
                cursors.add(JsonCursor.at(file, List.of(key)));
            }
        } catch (IOException | RuntimeException e) {
            close();
            throw e;
        }
    }

    @Override
    public @Nullable Entry next() throws IOException {
        if (count == rows) {
            return null;
        }
        count++;
        List<@Nullable Object> values = new ArrayList<>(names.size());
        long bytes = 0;
        for (JsonCursor cursor : cursors) {
            long start = cursor.offset();
            if (!cursor.nextValue() || !cursor.key().equals(cursors.get(0).key())) {
                throw new InputException(place(count) + ": the columns do not list their rows in the same order."
                        + " Save the file with orient=\"records\".");
            }
            values.add(cursor.read());
            bytes += cursor.offset() - start;
            if (bytes > Limits.ROW_BYTES) {
                throw Limits.rowTooLong(place(count));
            }
        }
        return new Entry(names, values, count, bytes, null);
    }

    @Override
    public String place(long number) {
        return name + ", item " + number;
    }

    @Override
    public long position() {
        return count;
    }

    @Override
    public long size() {
        return rows;
    }

    @Override
    public void close() throws IOException {
        for (JsonCursor cursor : cursors) {
            cursor.close();
        }
    }
}
