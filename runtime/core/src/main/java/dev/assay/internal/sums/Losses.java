package dev.assay.internal.sums;

import dev.assay.api.Members;
import dev.assay.internal.results.Trees;
import java.util.BitSet;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Counts the rows that added nothing to a score, and among them those that the gate on lost rows may excuse. */
public final class Losses {
    /** By {@link #noGold} or {@link #onlyBaseline}, how many rows have that excuse. */
    private final Map<Integer, Long> excused = new TreeMap<>();

    private long skipped;
    private long unanswered;

    private boolean tellsNoGold = true;

    /** Returns the excuse of a row that has no gold for a metric. */
    public static int noGold(int metric) {
        return 2 * metric;
    }

    /** Returns the excuse of a row that a metric could score for every system but the baseline. */
    public static int onlyBaseline(int metric) {
        return 2 * metric + 1;
    }

    public void skip(long rows) {
        skipped += rows;
    }

    /** Counts references that were left out for lack of a prediction.  */
    public void leaveUnanswered(long rows) {
        unanswered += rows;
    }

    /** Counts one row under each of its excuses. */
    public void excuse(BitSet excuses) {
        excuses.stream().forEach(excuse -> excused.merge(excuse, 1L, Long::sum));
    }

    public long skipped() {
        return skipped;
    }

    /** Returns how many rows reached no metric. */
    public long leftOut() {
        return skipped + unanswered;
    }

    public long withoutGold(int metric) {
        return excused.getOrDefault(noGold(metric), 0L);
    }

    public long lostOnlyByBaseline(int metric) {
        return excused.getOrDefault(onlyBaseline(metric), 0L);
    }

    /** Returns false if a part was stored before 0.3.0, and so does not say which undefined rows had no gold. */
    public boolean tellsNoGold() {
        return tellsNoGold;
    }

    void add(Losses other) {
        skipped += other.skipped;
        unanswered += other.unanswered;

        tellsNoGold &= other.tellsNoGold;
        other.excused.forEach((excuse, rows) -> excused.merge(excuse, rows, Long::sum));
    }

    /** Only one system's tally is ever stored, and that has no baseline. */
    Map<String, @Nullable Object> store() {
        return Trees.object(
                "skipped", skipped, "unanswered", unanswered, "excused", excused, "tells_no_gold", tellsNoGold);
    }

    /** Format 1 has none of these members, and release 0.2.0 wrote only the first two. */
    void load(Members stored) {
        skipped = stored.has("skipped") ? stored.count("skipped") : 0;
        unanswered = stored.has("unanswered") ? stored.count("unanswered") : 0;
        tellsNoGold = stored.isTrue("tells_no_gold");
        if (stored.has("excused")) {
            Members counts = stored.object("excused");
            counts.names().forEach(excuse -> excused.put(Integer.valueOf(excuse), counts.count(excuse)));
        }
    }
}
