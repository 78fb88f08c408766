package dev.assay.spi.format.support;

import dev.assay.InputException;
import dev.assay.api.BadRowException;
import dev.assay.api.Message;
import dev.assay.spi.format.Chunk;
import dev.assay.spi.format.RawRow;
import dev.assay.spi.format.RowReader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Gathers rows that were parsed in order into chunks. */
public final class RecordReader implements RowReader {
    private final Records records;
    private boolean ended;

    /** Thrown only after the rows before it are handed out, so that the first fault in the file is the one reported. */
    private @Nullable InputException failure;

    public RecordReader(Records records) {
        this.records = records;
    }

    @Override
    public @Nullable Chunk next(int maxRows) throws IOException {
        List<Records.Entry> rows = new ArrayList<>();
        try {
            for (long bytes = 0; !ended && rows.size() < maxRows && bytes < CHUNK_BYTES; ) {
                Records.Entry row = records.next();
                ended = row == null;
                if (row != null) {
                    rows.add(row);
                    bytes += row.bytes();
                }
            }
        } catch (InputException e) {
            ended = true;
            failure = e;
        }
        if (rows.isEmpty() && failure != null) {
            throw failure;
        }
        return rows.isEmpty() ? null : new Parsed(records, rows);
    }

    @Override
    public long position() {
        return records.position();
    }

    @Override
    public long size() {
        return records.size();
    }

    @Override
    public Map<String, Message> warnings() {
        return records.warnings();
    }

    @Override
    public void close() throws IOException {
        records.close();
    }

    private record Parsed(Records records, List<Records.Entry> rows) implements Chunk {
        @Override
        public int size() {
            return rows.size();
        }

        @Override
        public RawRow row(int index) {
            Records.Entry row = rows.get(index);
            if (row.fault() != null) {
                throw new BadRowException(row.fault());
            }
            return new RawRow(row.names(), row.values().toArray());
        }

        @Override
        public String place(int index) {
            return records.place(rows.get(index).number());
        }
    }
}
