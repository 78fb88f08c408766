package dev.assay.internal.tally;

import dev.assay.api.Members;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * The rows that a page holds: all of them if they fit, or else the worst and a seeded sample. Which rows those are does
 * not depend on the order in which they come, so the parts of a corpus add up to the rows of the whole.
 */
public final class PageRows {
    public static final int MOST_ROWS = 20_000;

    /** The rest of a page takes up to 2 MB. */
    private static final int MOST_BYTES = 23_000_000;

    /** The worst rows may take one part in this many, which the metrics share. */
    private static final int PARTS = 10;

    /** One for each of a row's {@link PageRow#ranks}: the sample, and then the worst by each metric. */
    private final List<Shortlist> lists = new ArrayList<>();

    private long seen;

    /** Makes ready for rows with this many ranks. It must come before threads ask what is {@link #wanted}. */
    public void expect(int ranks) {
        while (lists.size() < ranks) {
            lists.add(new Shortlist(lists.size(), lists.isEmpty() ? 1 : PARTS * (ranks - 1)));
        }
    }

    /** Keeps a part of a large corpus from storing a whole sample, of which the sum would drop nearly all. */
    public void expectCorpusOf(long rows) {
        double[] ranks = new double[lists.size()];
        // Twice the rows that are needed, so that chance cannot leave the sample short.
        ranks[0] = 2.0 * MOST_ROWS / rows;
        if (ranks[0] < 1) {
            lists.get(0).closeAt(new PageRow(0, ranks, ""));
        }
    }

    /** Returns whether a row with these ranks could still be held. Any thread may ask, to spare writing it out. */
    public boolean wanted(long number, double[] ranks) {
        PageRow row = new PageRow(number, ranks, "");
        for (Shortlist list : lists) {
            if (list.admits(row)) {
                return true;
            }
        }
        return false;
    }

    /** Adds the wanted ones among a number of rows. */
    public void add(Collection<PageRow> wanted, long among) {
        seen += among;
        for (PageRow row : wanted) {
            lists.forEach(list -> list.add(row));
        }
    }

    /** Adds other rows, whose numbers rise by {@code shift}. */
    public void add(PageRows other, long shift) {
        expect(other.lists.size());
        for (int i = 0; i < other.lists.size(); i++) {
            PageRow end = other.lists.get(i).end;
            if (end != null) {
                lists.get(i).closeAt(end.shifted(shift));
            }
        }
        add(other.listed(0).values().stream().map(row -> row.shifted(shift)).toList(), other.seen);
    }

    /** Returns how many rows were there to choose from. A part that an earlier release scored brings none. */
    public long seen() {
        return seen;
    }

    int size() {
        return lists.isEmpty() ? 0 : lists.get(0).rows.size();
    }

    /** Returns the rows for the page as JSON, by number. */
    public SortedMap<Long, String> held() {
        if (lists.isEmpty()) {
            return Collections.emptySortedMap();
        }
        SortedMap<Long, PageRow> held = listed(1);
        long bytes = held.values().stream().mapToLong(PageRow::bytes).sum();
        for (PageRow row : lists.get(0).rows) {
            if (!held.containsKey(row.number)) {
                bytes += row.bytes();
                if (held.size() == MOST_ROWS || bytes > MOST_BYTES) {
                    break;
                }
                held.put(row.number, row);
            }
        }
        SortedMap<Long, String> json = new TreeMap<>();
        held.forEach((number, row) -> json.put(number, row.json));
        return json;
    }

    Map<String, Object> store() {
        Map<String, Object> ends = new TreeMap<>();
        for (Shortlist list : lists) {
            PageRow end = list.end;
            if (end != null) {
                ends.put(Integer.toString(list.rank), end.store());
            }
        }
        List<?> rows = listed(0).values().stream().map(PageRow::store).toList();
        return new TreeMap<>(Map.of("seen", seen, "ranks", lists.size(), "ends", ends, "rows", rows));
    }

    void load(Members stored) {
        expect((int) stored.count("ranks"));
        Members ends = stored.object("ends");
        for (String rank : ends.names()) {
            lists.get(Integer.parseInt(rank)).closeAt(PageRow.load(ends.object(rank)));
        }
        add(stored.objects("rows").stream().map(PageRow::load).toList(), stored.count("seen"));
    }

    /** Returns, by number, the rows that are on any list from one on. */
    private SortedMap<Long, PageRow> listed(int firstList) {
        SortedMap<Long, PageRow> rows = new TreeMap<>();
        lists.stream().skip(firstList).forEach(list -> list.rows.forEach(row -> rows.put(row.number, row)));
        return rows;
    }

    /** The rows with the lowest of one rank, as many as fit into a part of the page. */
    private static final class Shortlist {
        final int rank;
        final TreeSet<PageRow> rows;
        private final Comparator<PageRow> order;
        private final int parts;
        private long bytes;

        /** The first row that did not fit. No later one may get in by being smaller, or the order of arrival would count. */
        volatile @Nullable PageRow end;

        Shortlist(int rank, int parts) {
            this.rank = rank;
            this.parts = parts;
            this.order = Comparator.comparingDouble((PageRow row) -> row.ranks[rank])
                    .thenComparingDouble(row -> row.ranks[0])
                    .thenComparingLong(row -> row.number);
            this.rows = new TreeSet<>(order);
        }

        boolean admits(PageRow row) {
            PageRow first = end;
            return first == null || order.compare(row, first) < 0;
        }

        void add(PageRow row) {
            if (admits(row) && rows.add(row)) {
                bytes += row.bytes();
                while (rows.size() > MOST_ROWS / parts || bytes > MOST_BYTES / parts) {
                    closeAt(rows.last());
                }
            }
        }

        void closeAt(PageRow row) {
            if (admits(row)) {
                end = new PageRow(row.number, row.ranks, "");
                SortedSet<PageRow> dropped = rows.tailSet(row);
                bytes -= dropped.stream().mapToLong(PageRow::bytes).sum();
                dropped.clear();
            }
        }
    }
}
