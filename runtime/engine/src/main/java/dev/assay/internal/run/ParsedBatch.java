package dev.assay.internal.run;

import dev.assay.api.BadRowException;
import dev.assay.internal.fields.BoundRow;
import dev.assay.internal.rows.BadInputException;
import dev.assay.internal.rows.Chunk;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The rows of a chunk that can be scored. In a comparison each has one version for every system, side by side. */
final class ParsedBatch {
    final List<BoundRow> rows = new ArrayList<>();
    final List<String> groups = new ArrayList<>();

    /** The bad rows that were skipped, with their errors. */
    final SortedMap<Long, String> skipped = new TreeMap<>();

    /** The error that ends the run. It waits until the rows before it were measured, as one of those may be bad too. */
    @Nullable
    BadInputException failure;

    private final Chunk chunk;
    private final long firstRow;
    private final int systems;
    private final boolean skipBadRows;

    ParsedBatch(Chunk chunk, long firstRow, int systems, boolean skipBadRows) {
        this.chunk = chunk;
        this.firstRow = firstRow;
        this.systems = systems;
        this.skipBadRows = skipBadRows;
    }

    /** Returns the number of rows, counting all versions of one as one. */
    int size() {
        return rows.size() / systems;
    }

    String place(long row, int system) {
        return chunk.place((int) (row - firstRow) * systems + system);
    }

    /** Skips a row, or makes it the failure. */
    void reject(long row, int system, BadRowException cause) {
        String message = place(row, system) + ": " + cause.getMessage();
        if (skipBadRows) {
            skipped.put(row, message);
        } else {
            failure = new BadInputException(message, row);
        }
    }

    /** Forgets all versions of the rows from {@code index} up to {@code end}. */
    void remove(int index, int end) {
        rows.subList(index * systems, Math.min(rows.size(), end * systems)).clear();
        groups.subList(Math.min(index, groups.size()), Math.min(end, groups.size()))
                .clear();
    }
}
