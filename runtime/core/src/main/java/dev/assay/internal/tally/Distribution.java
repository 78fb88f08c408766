package dev.assay.internal.tally;

import dev.assay.spi.render.Page;
import java.util.HashMap;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/** How often each figure occurred, to three significant digits, which is fine enough for any histogram's bars. */
public final class Distribution {

    private static final double LARGEST = 1e10;

    private final Map<Long, Long> counts = new HashMap<>();

    /** Rounds a figure down to three digits. Anything beyond ten billion counts as that. */
    public static long binOf(double figure) {
        long units = Math.round(Math.max(-LARGEST, Math.min(LARGEST, figure)) * Page.UNIT);
        long step = 1;
        for (long rest = Math.abs(units); rest >= 1000; rest /= 10) {
            step *= 10;
        }
        return Math.floorDiv(units, step) * step;
    }

    public void add(long bin, long count) {
        counts.merge(bin, count, Long::sum);
    }

    /** Returns the counts by figure, in {@link Page#UNIT}s. */
    public SortedMap<Long, Long> counts() {
        return new TreeMap<>(counts);
    }
}
