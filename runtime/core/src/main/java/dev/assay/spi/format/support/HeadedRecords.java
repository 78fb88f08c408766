package dev.assay.spi.format.support;

import dev.assay.api.Message;
import dev.assay.spi.format.Header;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Turns rows of cells into named rows: finds the header below any title, and passes over empty rows. */
public final class HeadedRecords implements Records {
    /** A row with this many known names is the header, whatever follows it. */
    public static final int SURE = 2;

    private static final int SEARCHED_ROWS = 50;
    private static final int SEARCHED_BYTES = 1 << 20;
    private static final int LONGEST_NAME = 200;

    private final Records cells;
    private final boolean aligned;
    private final ArrayDeque<Entry> waiting = new ArrayDeque<>();
    private final List<@Nullable Object> headerCells;
    private final Header header;
    private final int knownNames;

    /**
     * Reads as far as the header.
     *
     * @param known whether a text is a name that some field goes by
     * @param aligned whether each cell knows its column, so that one beyond the header is no sign of a stray separator
     */
    public HeadedRecords(Records cells, Predicate<String> known, boolean aligned) throws IOException {
        this.aligned = aligned;
        this.cells = cells;
        Entry best = null;
        int bestRank = -1;
        int bestKnown = 0;
        long bytes = 0;
        while (bestKnown < SURE && waiting.size() < SEARCHED_ROWS && bytes < SEARCHED_BYTES) {
            Entry row = nextFilled();
            if (row == null) {
                break;
            }
            waiting.add(row);
            bytes += row.bytes();
            int count = Math.min(SURE, countKnown(row, known));
            int filled = countFilled(row);
            // A title may be a known name too ("Predictions"), but it stands alone.
            int rank = 2 * count + (filled > 1 ? 1 : 0);
            if (rank > bestRank && (best == null || bestKnown == 0 || filled > countFilled(best))) {
                best = row;
                bestRank = rank;
                bestKnown = count;
            }
        }
        while (best != null && waiting.remove().number() != best.number()) {
            // What stands above the header is a title.
        }
        this.headerCells = best == null ? List.of() : best.values();
        this.header = new Header(headerCells.stream().map(HeadedRecords::name).toList());
        this.knownNames = bestKnown;
    }

    /** Returns how many of the header's names are known, up to {@link #SURE}. */
    public int knownNames() {
        return knownNames;
    }

    /** Returns whether a row follows the header. */
    public boolean hasRows() throws IOException {
        Entry row = waiting.isEmpty() ? nextFilled() : null;
        if (row != null) {
            waiting.add(row);
        }
        return !waiting.isEmpty();
    }

    public List<String> header() {
        return header;
    }

    @Override
    public @Nullable Entry next() throws IOException {
        Entry row;
        do {
            row = waiting.isEmpty() ? nextFilled() : waiting.remove();
        } while (row != null && repeatsHeader(row));
        if (row == null) {
            return null;
        }
        List<@Nullable Object> values = row.values();
        for (int i = header.size(); i < values.size() && !aligned; i++) {
            if (!isEmpty(values.get(i))) {
                return Entry.bad(
                        row.number(),
                        "the row has " + values.size() + " cells, but the header has " + header.size()
                                + ". Put double quotes around a cell that holds the separator, or name every column.");
            }
        }
        if (values.size() != header.size()) {
            values = new ArrayList<>(values.subList(0, Math.min(values.size(), header.size())));
            while (values.size() < header.size()) {
                values.add(null);
            }
        }
        return new Entry(header, values, row.number(), row.bytes(), null);
    }

    @Override
    public String place(long number) {
        return cells.place(number);
    }

    @Override
    public long position() {
        return Math.max(0, cells.position() - waiting.size());
    }

    @Override
    public long size() {
        return cells.size();
    }

    @Override
    public Map<String, Message> warnings() {
        return cells.warnings();
    }

    @Override
    public void close() throws IOException {
        cells.close();
    }

    private @Nullable Entry nextFilled() throws IOException {
        Entry row = cells.next();
        while (row != null && countFilled(row) == 0) {
            row = cells.next();
        }
        return row;
    }

    /** Files that were joined end to end have the header again, perhaps after a BOM. */
    private boolean repeatsHeader(Entry row) {
        int last = header.size() - 1;
        if (last < 1
                || row.values().size() != header.size()
                || !name(row.values().get(0)).equals(header.get(0))) {
            return false;
        }
        return row.values().subList(1, last + 1).equals(headerCells.subList(1, last + 1));
    }

    private static int countKnown(Entry row, Predicate<String> known) {
        Set<String> keys = new HashSet<>();
        for (Object cell : row.values()) {
            if (cell instanceof String text && text.length() <= LONGEST_NAME && known.test(text)) {
                keys.add(Header.key(text));
            }
        }
        return keys.size();
    }

    private static int countFilled(Entry row) {
        int count = 0;
        for (Object cell : row.values()) {
            count += isEmpty(cell) ? 0 : 1;
        }
        return count;
    }

    private static boolean isEmpty(@Nullable Object cell) {
        return cell == null || (cell instanceof String text && text.isBlank());
    }

    private static String name(@Nullable Object cell) {
        return cell == null ? "" : cell.toString().replace("\uFEFF", "").strip();
    }
}
