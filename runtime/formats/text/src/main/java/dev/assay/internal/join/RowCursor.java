package dev.assay.internal.join;

import dev.assay.api.BadRowException;
import dev.assay.internal.fields.BoundRow;
import dev.assay.internal.fields.ColumnFinder;
import dev.assay.internal.fields.ColumnNames;
import dev.assay.internal.rows.Chunk;
import dev.assay.internal.rows.RawRow;
import dev.assay.internal.rows.RowReader;
import dev.assay.internal.rows.RowSource;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Goes through one side's rows, one at a time. */
final class RowCursor implements Closeable {
    /** A row that has not been parsed yet. */
    record At(Chunk chunk, int index) {
        RawRow row() {
            return chunk.row(index);
        }

        String place() {
            return chunk.place(index);
        }
    }

    private final RowSource source;
    private final @Nullable String idColumn;
    private final ColumnFinder columns;
    private @Nullable RowReader reader;
    private @Nullable Chunk chunk;
    private int index;
    private boolean ended;
    private long count;

    RowCursor(RowSource source, @Nullable String idColumn) {
        this.source = source;
        this.idColumn = idColumn;
        this.columns = new ColumnFinder(idColumn == null ? Map.of() : Map.of(ColumnNames.ID, idColumn));
    }

    void open() throws IOException {
        reader = source.open();
    }

    String name() {
        return source.name();
    }

    RowReader reader() {
        return Objects.requireNonNull(reader);
    }

    @Nullable
    String idColumn() {
        return idColumn;
    }

    /** Returns the next row, or null at the end. */
    @Nullable
    At next() throws IOException {
        if (!hasBuffered() && !ended) {
            chunk = reader().next(RowReader.CHUNK_ROWS);
            index = 0;
            ended = chunk == null;
        }
        if (chunk == null) {
            return null;
        }
        count++;
        return new At(chunk, index++);
    }

    boolean hasBuffered() {
        return chunk != null && index < chunk.size();
    }

    /** Reads to the end, and returns how many rows there are in all. */
    long countRows() throws IOException {
        while (next() != null) {
            // Each is counted.
        }
        return count;
    }

    @Nullable
    Object id(RawRow row) {
        return new BoundRow(row, columns, count).id();
    }

    Object requireId(RawRow row) {
        Object id = id(row);
        if (id == null
                || id instanceof List
                || id instanceof Map
                || id.toString().isBlank()) {
            throw new BadRowException("\"" + idColumn
                    + "\" is missing, or is no text or number. The files are joined by it, so give every row one.");
        }
        String text = id.toString();
        if (text.indexOf('+') > 0 && text.matches("[0-9][.,][0-9]+E\\+[0-9]+")) {
            throw new BadRowException("the id " + id + " was rounded by a spreadsheet. Save the ids as text.");
        }
        return id;
    }

    @Override
    public void close() throws IOException {
        if (reader != null) {
            reader.close();
        }
    }
}
