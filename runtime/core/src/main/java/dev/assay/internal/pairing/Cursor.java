package dev.assay.internal.pairing;

import dev.assay.api.BadRowException;
import dev.assay.internal.fields.BoundRow;
import dev.assay.internal.fields.ColumnFinder;
import dev.assay.internal.rows.Chunk;
import dev.assay.internal.rows.RawRow;
import dev.assay.internal.rows.RowReader;
import dev.assay.internal.rows.RowSource;
import dev.assay.internal.spool.RowsById;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One system's rows, handed out in order or by id. Rows that share an id are handed out in their own order. */
final class Cursor implements Closeable {
    /** A parsed row, or the reason why it could not be parsed. */
    record Entry(
            Supplier<String> where,
            @Nullable RawRow raw,
            @Nullable BadRowException fault,
            @Nullable String id,
            boolean absent) {
        /** Returns what stands for this row in a system that lacks it. */
        Entry absentFrom(String system) {
            return new Entry(
                    where, null, new BadRowException(system + " has no row with the id " + id + "."), id, true);
        }

        boolean isMalformed() {
            return raw == null;
        }

        RawRow row() {
            if (raw == null) {
                throw Objects.requireNonNull(fault);
            }
            return raw;
        }

        String place() {
            return where.get();
        }

        String label() {
            return id == null ? place() : "id " + id;
        }
    }

    private final String name;
    private final RowReader reader;
    private final ColumnFinder columns;
    private final ArrayDeque<Entry> buffered = new ArrayDeque<>();

    /** Rows that were read while looking for another id. One without an id is under the empty text. */
    private final RowsById passedOver = new RowsById();

    private int held;
    private long rowsRead;
    private boolean ended;

    Cursor(RowSource input, ColumnFinder columns) throws IOException {
        this.name = input.name();
        this.reader = input.open();
        this.columns = columns;
    }

    String name() {
        return name;
    }

    long rowsRead() {
        return rowsRead;
    }

    /** Rows still buffered count as unread, so the position reaches the size only with the last row. */
    long position() {
        return Math.max(0, reader.position() - buffered.size());
    }

    long size() {
        return reader.size();
    }

    Map<String, String> warnings() {
        return reader.warnings();
    }

    long unanswered() {
        return reader.unanswered();
    }

    boolean hasBuffered() {
        return !buffered.isEmpty();
    }

    boolean holdsRows() {
        return held > 0;
    }

    @Nullable
    Entry peek() throws IOException {
        Chunk chunk = buffered.isEmpty() && !ended ? reader.next(RowReader.CHUNK_ROWS) : null;
        for (int i = 0; chunk != null && i < chunk.size(); i++) {
            buffered.add(parse(chunk, i));
        }
        ended = buffered.isEmpty();
        return buffered.peek();
    }

    @Nullable
    Entry next() throws IOException {
        return peek() == null ? null : buffered.poll();
    }

    /** Returns the first row with an id. A malformed row on the way stands in for it, so that its own error is seen. */
    @Nullable
    Entry take(@Nullable String id) throws IOException {
        RowsById.Kept kept = held == 0 ? null : passedOver.take(Objects.requireNonNullElse(id, ""));
        if (kept != null) {
            held--;
            return entry(kept);
        }
        for (Entry entry = next(); entry != null; entry = next()) {
            if (entry.isMalformed() || Objects.equals(entry.id(), id)) {
                return entry;
            }
            passedOver.add(Objects.requireNonNullElse(entry.id(), ""), entry.place(), entry.row());
            held++;
        }
        return null;
    }

    /** Reads to the end, and names the first few rows that nobody took. */
    List<String> drain(int most) throws IOException {
        List<String> labels = new ArrayList<>();
        for (int i = 0; i < passedOver.size() && labels.size() < most; i++) {
            if (!passedOver.wasTaken(i)) {
                labels.add(entry(passedOver.get(i)).label());
            }
        }
        for (Entry entry = next(); entry != null; entry = next()) {
            if (labels.size() < most) {
                labels.add(entry.label());
            }
        }
        return labels;
    }

    @Override
    public void close() throws IOException {
        try (passedOver) {
            reader.close();
        }
    }

    private static Entry entry(RowsById.Kept kept) {
        String id = kept.id().toString();
        return new Entry(kept::place, kept.row(), null, id.isEmpty() ? null : id, false);
    }

    private Entry parse(Chunk chunk, int index) {
        rowsRead++;
        try {
            RawRow raw = chunk.row(index);
            Object id = new BoundRow(raw, columns, rowsRead).id();
            return new Entry(() -> chunk.place(index), raw, null, id == null ? null : id.toString(), false);
        } catch (BadRowException e) {
            return new Entry(() -> chunk.place(index), null, e, null, false);
        }
    }
}
