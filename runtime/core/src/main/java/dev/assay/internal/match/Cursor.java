package dev.assay.internal.match;

import dev.assay.Request.InputFormat;
import dev.assay.api.BadRowException;
import dev.assay.api.Field;
import dev.assay.internal.fields.BoundRow;
import dev.assay.internal.fields.ColumnFinder;
import dev.assay.internal.fields.ColumnNames;
import dev.assay.internal.fields.Side;
import dev.assay.internal.rows.PeekedRows;
import dev.assay.internal.rows.RowSource;
import dev.assay.spi.format.Chunk;
import dev.assay.spi.format.RawRow;
import dev.assay.spi.format.RowReader;
import dev.assay.spi.format.support.ParsedRow;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Goes through one source's rows in their own order. */
final class Cursor implements Closeable {
    private static final Field<Object> RELEVANT = Field.json(ColumnNames.RELEVANT);

    /** Finds this source's fields. */
    final ColumnFinder columns;

    private final String name;
    private final RowReader reader;

    /** Many systems each read few rows ahead, or those would fill the heap. */
    private final int rowsAhead;

    private ColumnFinder ids = new ColumnFinder(Map.of());
    private @Nullable String idColumn;
    private Predicate<RawRow> filter = row -> true;

    private @Nullable Chunk chunk;
    private int index;
    private boolean ended;
    private long rowsRead;

    /** The last row whose references were read. Each other source asks for those of the first source's row. */
    private @Nullable Entry referenced;

    private List<String> references = List.of();

    Cursor(RowSource source, Side side, Matching rules) throws IOException {
        this.rowsAhead = Math.max(PeekedRows.ROWS, RowReader.CHUNK_ROWS / rules.systems());
        this.name = source.name();
        this.columns = new ColumnFinder(rules.columns(), side);
        this.reader = source.open();
    }

    String name() {
        return name;
    }

    RowReader reader() {
        return reader;
    }

    @Nullable
    InputFormat lineFormat() {
        return reader.lineFormat();
    }

    @Nullable
    String idColumn() {
        return idColumn;
    }

    void identifyBy(@Nullable String column) {
        idColumn = column;
        ids = new ColumnFinder(column == null ? Map.of() : Map.of(ColumnNames.ID, column));
    }

    void keepOnly(Predicate<RawRow> wanted) {
        filter = wanted;
    }

    /** Returns the first rows that can be parsed, without moving on. */
    List<RawRow> firstRows() {
        return chunk == null ? List.of() : ParsedRow.goodRows(chunk);
    }

    /** Returns how many rows are at hand, which is 0 only at the end. If none are, it reads up to {@code wanted}. */
    int available(int wanted) throws IOException {
        if (buffered() == 0 && !ended) {
            chunk = reader.next(wanted);
            index = 0;
            ended = chunk == null;
        }
        return buffered();
    }

    int buffered() {
        return chunk == null ? 0 : chunk.size() - index;
    }

    /** Returns the next row, or null at the end. */
    @Nullable
    Entry next() throws IOException {
        while (available(rowsAhead) > 0) {
            ParsedRow parsed = ParsedRow.of(Objects.requireNonNull(chunk), index++);
            if (parsed.fault() != null) {
                return new Entry(parsed, null, rowsRead++, 0);
            }
            if (filter.test(parsed.row())) {
                return new Entry(parsed, new BoundRow(parsed.row(), ids, 0).id(), rowsRead++, 0);
            }
        }
        return null;
    }

    /** Returns a row's references, or its relevant documents. It is empty if they cannot be read. */
    @SuppressWarnings("ReferenceEquality")
    List<String> references(Entry entry) {
        if (entry != referenced) {
            referenced = entry;
            BoundRow row = new BoundRow(entry.row(), columns, 0);
            try {
                references = row.has(Field.REFERENCES)
                        ? row.references()
                        : row.has(RELEVANT) ? List.of(row.get(RELEVANT).toString()) : List.of();
            } catch (BadRowException e) {
                // The run reports this row, or skips it.
                references = List.of();
            }
        }
        return references;
    }

    /** Hands on some of the rows at hand without parsing them. */
    ParallelLines.Slice take(int rows) {
        index += rows;
        rowsRead += rows;
        return new ParallelLines.Slice(Objects.requireNonNull(chunk), index - rows);
    }

    /** Reads to the end, and returns how many rows there are in all. */
    long countRows() throws IOException {
        while (next() != null) {
            // Each is counted as it is read.
        }
        return rowsRead;
    }

    /** Rows at hand count as unread, so the position reaches the size only with the last row. */
    long position() {
        return Math.max(0, reader.position() - buffered());
    }

    @Override
    public void close() throws IOException {
        reader.close();
    }

    /** Closes all, even if one fails to. */
    static void closeAll(List<? extends Closeable> open) throws IOException {
        if (!open.isEmpty()) {
            try (Closeable first = open.get(0)) {
                closeAll(open.subList(1, open.size()));
            }
        }
    }
}
