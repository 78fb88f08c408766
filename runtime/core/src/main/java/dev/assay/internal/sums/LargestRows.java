package dev.assay.internal.sums;

import dev.assay.api.Members;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/** For each statistic, the few rows in which it is largest. A row that dominates a score is among them. */
public final class LargestRows {
    public static final int KEPT = 5;

    private final int width;

    /** For each statistic, a run of {@link #KEPT} places, the largest first. */
    private final Kept[] places;

    /** For each statistic, the size below which a row has no place. */
    private final double[] floors;

    public LargestRows(int width) {
        this.width = width;
        this.places = new Kept[width * KEPT];
        this.floors = new double[width];
        Arrays.fill(floors, Double.MIN_VALUE);
    }

    public void add(long row, double[] values, int from) {
        Kept kept = null;
        for (int statistic = 0; statistic < width; statistic++) {
            double size = Math.abs(values[from + statistic]);
            if (size >= floors[statistic] && outranks(size, row, statistic, KEPT - 1)) {
                kept = kept == null ? new Kept(row, Arrays.copyOfRange(values, from, from + width)) : kept;
                insert(kept, size, statistic);
            }
        }
    }

    /** Adds other rows, whose numbers rise by {@code shift}. */
    public void add(LargestRows other, long shift) {
        other.rows(0, width).forEach((row, values) -> add(row + shift, values, 0));
    }

    /** Returns, by number, the rows that are largest in some statistic from {@code first} up to {@code end}. */
    public SortedMap<Long, double[]> rows(int first, int end) {
        SortedMap<Long, double[]> rows = new TreeMap<>();
        for (int place = first * KEPT; place < end * KEPT; place++) {
            if (places[place] != null) {
                rows.put(places[place].row, places[place].values);
            }
        }
        return rows;
    }

    public Map<String, String> store() {
        Map<String, String> stored = new LinkedHashMap<>();
        rows(0, width).forEach((row, values) -> stored.put(row.toString(), ExactSums.encode(values)));
        return stored;
    }

    public void load(Members stored) {
        for (String row : stored.names()) {
            add(Long.parseLong(row), ExactSums.decode(stored.text(row), width).toDoubles(), 0);
        }
    }

    private void insert(Kept kept, double size, int statistic) {
        int start = statistic * KEPT;
        int place = KEPT - 1;
        for (; place > 0 && outranks(size, kept.row, statistic, place - 1); place--) {
            places[start + place] = places[start + place - 1];
        }
        places[start + place] = kept;
        if (places[start + KEPT - 1] != null) {
            floors[statistic] = Math.abs(places[start + KEPT - 1].values[statistic]);
        }
    }

    /** The earlier row wins a tie, so that the order in which shards merge does not matter. */
    private boolean outranks(double size, long row, int statistic, int place) {
        Kept holder = places[statistic * KEPT + place];
        double held = holder == null ? 0 : Math.abs(holder.values[statistic]);
        return holder == null || size > held || (size == held && row < holder.row);
    }

    private static final class Kept {
        final long row;
        final double[] values;

        Kept(long row, double[] values) {
            this.row = row;
            this.values = values;
        }
    }
}
