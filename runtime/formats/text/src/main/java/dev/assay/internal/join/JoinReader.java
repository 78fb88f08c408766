package dev.assay.internal.join;

import dev.assay.api.BadRowException;
import dev.assay.internal.rows.BadInputException;
import dev.assay.internal.rows.Chunk;
import dev.assay.internal.rows.RawRow;
import dev.assay.internal.rows.RowReader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Gathers joined rows into chunks. A subclass finds each prediction's references. */
abstract class JoinReader implements RowReader {
    /**
     * A joined row, or the reason why this one alone is bad.
     *
     * @param bytes about how much it holds beside the chunk of its prediction
     */
    record Entry(@Nullable RawRow row, @Nullable BadRowException fault, Supplier<String> place, long bytes) {
        static Entry bad(BadRowException fault, RowCursor.At at) {
            return new Entry(null, fault, at::place, 0);
        }
    }

    final RowCursor predictions;
    final List<RowCursor> references;
    final Map<String, String> warnings = new LinkedHashMap<>();
    private final List<RowCursor> all;
    private boolean ended;

    /** It waits until the rows before it were handed out, as one of those may be bad too. */
    private @Nullable BadInputException failure;

    /** The predictions come first. */
    JoinReader(List<RowCursor> all) {
        this.all = all;
        this.predictions = all.get(0);
        this.references = all.subList(1, all.size());
    }

    void start() throws IOException {
        for (RowCursor cursor : all) {
            cursor.open();
        }
    }

    /** Returns the next row, or null at the end. */
    abstract @Nullable Entry nextEntry() throws IOException;

    /** Returns whether the next row needs no further chunk of a file, which bounds the bytes in a batch. */
    abstract boolean hasBuffered();

    @Override
    public final @Nullable Chunk next(int maxRows) throws IOException {
        List<Entry> entries = new ArrayList<>();
        try {
            for (long bytes = 0;
                    !ended
                            && entries.size() < maxRows
                            && bytes < CHUNK_BYTES
                            && (entries.isEmpty() || hasBuffered()); ) {
                Entry entry = nextEntry();
                ended = entry == null;
                if (entry != null) {
                    entries.add(entry);
                    bytes += entry.bytes();
                }
            }
        } catch (BadInputException e) {
            ended = true;
            failure = e;
        }
        if (entries.isEmpty() && failure != null) {
            throw failure;
        }
        return entries.isEmpty() ? null : new Entries(entries);
    }

    @Override
    public final long position() {
        return predictions.reader().position();
    }

    @Override
    public final long size() {
        return predictions.reader().size();
    }

    @Override
    public final Map<String, String> warnings() {
        for (RowCursor cursor : all) {
            cursor.reader().warnings().forEach(warnings::putIfAbsent);
        }
        return warnings;
    }

    @Override
    public void close() throws IOException {
        for (RowCursor cursor : all) {
            cursor.close();
        }
    }

    private record Entries(List<Entry> entries) implements Chunk {
        @Override
        public int size() {
            return entries.size();
        }

        @Override
        public RawRow row(int index) {
            RawRow row = entries.get(index).row();
            if (row == null) {
                throw Objects.requireNonNull(entries.get(index).fault());
            }
            return row;
        }

        @Override
        public String place(int index) {
            return entries.get(index).place().get();
        }
    }
}
