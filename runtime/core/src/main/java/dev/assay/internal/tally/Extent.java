package dev.assay.internal.tally;

import dev.assay.api.UsageException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * Which rows of a corpus a tally covers.
 *
 * @param placed whether the numbers are those of the whole corpus; if not, they count from 1 until a merge moves them
 * @param runs for each run of consecutive rows, its first number and the one after its last
 */
public record Extent(boolean placed, SortedMap<Long, Long> runs) {
    public static Extent of(boolean placed, long firstRow, long rows) {
        return new Extent(placed, new TreeMap<>(rows == 0 ? Map.of() : Map.of(firstRow, firstRow + rows)));
    }

    /** Returns by how much another extent's numbers must rise to join this one. */
    long shiftFor(Extent other) {
        return other.placed || runs.isEmpty() ? 0 : Collections.max(runs.values()) - 1;
    }

    Extent plus(Extent other) {
        long shift = shiftFor(other);
        List<Map.Entry<Long, Long>> all = new ArrayList<>(runs.entrySet());
        other.runs.forEach((first, end) -> all.add(Map.entry(first + shift, end + shift)));
        all.sort(Map.Entry.comparingByKey());
        TreeMap<Long, Long> joined = new TreeMap<>();
        for (Map.Entry<Long, Long> run : all) {
            Map.Entry<Long, Long> last = joined.lastEntry();
            if (last != null && run.getKey() < last.getValue()) {
                throw new UsageException("two partial results both have row " + run.getKey()
                        + ". Add each part once, and check where each is said to start.");
            }
            joined.put(
                    last != null && run.getKey().equals(last.getValue()) ? last.getKey() : run.getKey(),
                    run.getValue());
        }
        return new Extent(placed || other.placed, joined);
    }
}
