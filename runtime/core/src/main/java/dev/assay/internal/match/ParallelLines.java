package dev.assay.internal.match;

import dev.assay.InputException;
import dev.assay.internal.fields.ColumnNames;
import dev.assay.spi.format.Chunk;
import dev.assay.spi.format.RawRow;
import dev.assay.spi.format.RowReader;
import dev.assay.spi.format.UndecodedList;
import dev.assay.spi.format.support.ParsedRow;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Matches text files line by line. They have no ids or columns to check, so the lines are handed on undecoded, and the
 * threads that score them share that work.
 */
final class ParallelLines implements RowReader {
    private static final List<String> WITH_REFERENCES = List.of(ColumnNames.PREDICTION, ColumnNames.REFERENCES);

    /** A chunk's rows from {@code start} on. */
    record Slice(Chunk chunk, int start) {}

    private final List<Cursor> files;

    /** The predictions come first. */
    ParallelLines(List<Cursor> files) {
        this.files = files;
    }

    @Override
    public @Nullable Chunk next(int maxRows) throws IOException {
        Cursor predictions = files.get(0);
        int rows = Math.min(maxRows, predictions.available(maxRows));
        for (Cursor references : files.subList(1, files.size())) {
            int available = references.available(Math.max(1, rows));
            if ((available == 0) != (rows == 0)) {
                throw new InputException(predictions.name() + " has " + predictions.countRows() + " lines, but "
                        + references.name() + " has " + references.countRows()
                        + ". Each needs one line for every row; look for a stray or missing line break.");
            }
            rows = Math.min(rows, available);
        }
        Slice[] slices = new Slice[files.size()];
        for (int i = 0; i < slices.length && rows > 0; i++) {
            slices[i] = files.get(i).take(rows);
        }
        return rows == 0 ? null : new Block(slices, rows);
    }

    @Override
    public long position() {
        return files.get(0).position();
    }

    @Override
    public long size() {
        return files.get(0).reader().size();
    }

    @Override
    public void close() throws IOException {
        Cursor.closeAll(files);
    }

    private static final class Block implements Chunk {
        private final Slice[] slices;
        private final int size;

        Block(Slice[] slices, int size) {
            this.slices = slices;
            this.size = size;
        }

        @Override
        public int size() {
            return size;
        }

        @Override
        public RawRow row(int index) {
            RawRow prediction = line(0, index);
            Object[] references = new Object[slices.length - 1];
            for (int i = 0; i < references.length; i++) {
                references[i] = Objects.requireNonNull(line(i + 1, index).undecoded(0));
            }
            return references.length == 0
                    ? prediction
                    : new RawRow(WITH_REFERENCES, prediction.undecoded(0), new UndecodedList(references));
        }

        /** Names the file whose line cannot be read, if there is one. */
        @Override
        public String place(int index) {
            for (Slice slice : slices) {
                ParsedRow line = ParsedRow.of(slice.chunk(), slice.start() + index);
                if (line.fault() != null) {
                    return line.place().get();
                }
            }
            return slices[0].chunk().place(slices[0].start() + index);
        }

        private RawRow line(int file, int index) {
            return slices[file].chunk().row(slices[file].start() + index);
        }
    }
}
