package dev.assay.internal.sums;

import dev.assay.internal.json.Stored;
import dev.assay.internal.results.Trees;
import java.util.BitSet;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Counts the rows that added nothing to a score, for the gate on how many may be lost. */
public final class Losses {
    /** By {@link RowLayout#slot}. See {@link #count}. */
    private final Map<Integer, Long> bySlot = new TreeMap<>();

    private long skipped;
    private long unanswered;

    public void skip(long rows) {
        skipped += rows;
    }

    /** Counts references that were left out for lack of a prediction. They never became rows. */
    public void leaveUnanswered(long rows) {
        unanswered += rows;
    }

    /**
     * Counts a row of a comparison that the baseline could score and another system could not.
     *
     * @param slots the scores of the systems at fault, and the baseline's for the same metrics
     */
    public void count(BitSet slots) {
        slots.stream().forEach(slot -> bySlot.merge(slot, 1L, Long::sum));
    }

    public long skipped() {
        return skipped;
    }

    public long unanswered() {
        return unanswered;
    }

    public long of(int slot) {
        return bySlot.getOrDefault(slot, 0L);
    }

    void add(Losses other) {
        skipped += other.skipped;
        unanswered += other.unanswered;
        other.bySlot.forEach((slot, rows) -> bySlot.merge(slot, rows, Long::sum));
    }

    /** Only one system's tally is ever stored, and that has no slots. */
    Map<String, @Nullable Object> store() {
        return Trees.object("skipped", skipped, "unanswered", unanswered);
    }

    void load(Stored stored) {
        skipped = stored.count("skipped");
        unanswered = stored.count("unanswered");
    }
}
