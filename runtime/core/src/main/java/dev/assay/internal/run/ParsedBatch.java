package dev.assay.internal.run;

import dev.assay.InputException;
import dev.assay.api.AssayException;
import dev.assay.api.BadRowException;
import dev.assay.api.Message;
import dev.assay.internal.fields.BoundRow;
import dev.assay.spi.format.Chunk;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The rows of a chunk that can be scored. In a comparison each has one version for every system, side by side. */
final class ParsedBatch {
    static final String SKIPPED = "skipped-row";
    static final String UNPAIRED = "unpaired-row";
    static final String UNANSWERED = "unanswered";

    /** A row that was left out, with the groups that it would have been in, and the systems whose versions were at fault. */
    record Skip(String code, Message message, List<String> groups, BitSet systems) {}

    final List<BoundRow> rows = new ArrayList<>();
    final List<Labels> labels = new ArrayList<>();
    final SortedMap<Long, Skip> skipped = new TreeMap<>();
    final int systems;

    /** The error that ends the run. It waits until the rows before it were measured, as one of those may be bad too. */
    @Nullable
    AssayException failure;

    private final Chunk chunk;
    private final long firstRow;
    private final boolean skipBadRows;

    ParsedBatch(Chunk chunk, long firstRow, int systems, boolean skipBadRows) {
        this.chunk = chunk;
        this.firstRow = firstRow;
        this.systems = systems;
        this.skipBadRows = skipBadRows;
    }

    /** Returns the number of rows, counting all versions of one as one. */
    int size() {
        return labels.size();
    }

    String place(long row, int system) {
        return chunk.place(indexOf(row, system));
    }

    /** Skips a row because of one system's version, or makes that the failure. */
    void reject(long row, int system, List<String> groups, BadRowException cause) {
        Message message = Message.of(place(row, system), ": ", cause.message());
        if (skipBadRows) {
            skip(row, system, groups, SKIPPED, Message.of("Bad rows were skipped. The first: ", message));
        } else {
            failure = new InputException(message, row);
        }
    }

    void skip(long row, int system, List<String> groups, String code, Message message) {
        skipped.computeIfAbsent(row, unused -> new Skip(code, message, groups, new BitSet()))
                .systems()
                .set(system);
    }

    /** Forgets all versions of some rows. */
    void remove(BitSet indexes) {
        for (int i = indexes.length() - 1; i >= 0; i = indexes.previousSetBit(i - 1)) {
            rows.subList(i * systems, (i + 1) * systems).clear();
            labels.remove(i);
        }
    }

    void throwFailure() {
        if (failure != null) {
            throw failure;
        }
    }

    private int indexOf(long row, int system) {
        return (int) (row - firstRow) * systems + system;
    }
}
