package dev.assay.internal.sums;

import dev.assay.internal.json.Stored;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * The units that resampling draws: rows while they are few, and beyond that a fixed number of buckets of rows. A row's
 * bucket follows from its number alone, so shards fill the same buckets as one run does.
 */
public final class Sample {
    private final int width;
    private final int mostRows;
    private final int bucketCount;
    private final TreeMap<Long, double[]> rows = new TreeMap<>();
    private ExactSums[] buckets = new ExactSums[0];

    private Sample(int width, int mostRows, int bucketCount) {
        this.width = width;
        this.mostRows = mostRows;
        this.bucketCount = bucketCount;
    }

    public static Sample forCorpus(int width) {
        return new Sample(width, 10_000, 4096);
    }

    /** There may be hundreds of groups, so each keeps less. */
    public static Sample forGroup(int width) {
        return new Sample(width, 1000, 512);
    }

    public void add(long row, double[] values, int from) {
        if (rows.size() == mostRows) {
            foldIntoBuckets();
        }
        if (buckets.length == 0) {
            rows.put(row, Arrays.copyOfRange(values, from, from + width));
        } else {
            buckets[bucketOf(row)].add(values, from);
        }
    }

    /** Returns each unit's statistics, in an order that does not depend on how they arrived. */
    public List<double[]> units() {
        List<double[]> units = new ArrayList<>(rows.values());
        for (ExactSums bucket : buckets) {
            units.add(bucket.toDoubles());
        }
        return units;
    }

    public Map<String, Object> store() {
        Map<String, String> storedRows = new LinkedHashMap<>();
        rows.forEach((row, values) -> {
            ExactSums exact = new ExactSums(width);
            exact.add(values, 0);
            storedRows.put(row.toString(), exact.encode());
        });
        return new TreeMap<>(Map.of(
                "rows",
                storedRows,
                "buckets",
                Arrays.stream(buckets).map(ExactSums::encode).toList()));
    }

    /** Adds the rows of a stored sample. */
    public void merge(Stored stored) {
        Stored storedRows = stored.object("rows");
        for (String row : storedRows.names()) {
            add(
                    Long.parseLong(row),
                    ExactSums.decode(storedRows.text(row), width).toDoubles(),
                    0);
        }
        List<String> storedBuckets = stored.texts("buckets");
        if (storedBuckets.isEmpty()) {
            return;
        }
        if (storedBuckets.size() != bucketCount) {
            throw new IllegalArgumentException(storedBuckets.size() + " buckets where " + bucketCount + " belong");
        }
        foldIntoBuckets();
        for (int i = 0; i < bucketCount; i++) {
            buckets[i].add(ExactSums.decode(storedBuckets.get(i), width));
        }
    }

    private void foldIntoBuckets() {
        if (buckets.length == 0) {
            buckets = new ExactSums[bucketCount];
            Arrays.setAll(buckets, i -> new ExactSums(width));
            rows.forEach((row, values) -> buckets[bucketOf(row)].add(values, 0));
            rows.clear();
        }
    }

    /** Hashed, because files repeat with a period (one row for each system, say) that a remainder would fall in with. */
    private int bucketOf(long row) {
        return (int) Long.remainderUnsigned(SplitMix.mix(row), bucketCount);
    }
}
