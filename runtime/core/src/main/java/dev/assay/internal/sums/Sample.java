package dev.assay.internal.sums;

import dev.assay.api.Members;
import dev.assay.internal.results.Trees;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The units that resampling draws: rows, or clusters of rows, while they are few, and beyond that a fixed number of
 * buckets. A unit's bucket follows from its cluster's name, or else its row's number, so shards fill the same buckets as
 * one run does.
 */
public final class Sample {
    /** Stands for the cluster of a row that is in none. */
    public static final long ALONE = 0;

    private final int width;
    private final int mostUnits;
    private final int bucketCount;
    private final TreeMap<Long, Row> rows = new TreeMap<>();
    private final Map<Long, Cluster> clusters = new HashMap<>();
    private ExactSums[] buckets = new ExactSums[0];
    private boolean clustersInBuckets;
    private boolean renumberable;
    private @Nullable CategoryStatistics widening;

    private Sample(int width, int mostUnits, int bucketCount) {
        this.width = width;
        this.mostUnits = mostUnits;
        this.bucketCount = bucketCount;
    }

    public static Sample forCorpus(int width) {
        return new Sample(width, 10_000, 4096);
    }

    /** There may be hundreds of groups, so each keeps less. */
    public static Sample forGroup(int width) {
        return new Sample(width, 1000, 512);
    }

    /** Returns the key of the cluster with a name. Stored samples hold these, so the hash must never change. */
    public static long clusterOf(String name) {
        long hash = name.length();
        for (int i = 0; i < name.length(); i++) {
            hash = SplitMix.mix(hash ^ ((long) name.charAt(i) << 32));
        }
        return hash | 1;
    }

    /** Keeps the rows out of buckets, since their numbers in the whole corpus are not known yet. */
    public Sample renumberable(boolean renumberable) {
        this.renumberable = renumberable;
        return this;
    }

    /** Adds a row. An array that holds only this row is kept, not copied, so that a corpus and its groups can share it. */
    public void add(long row, long cluster, double[] values, int from, List<Category> categories) {
        if (buckets.length > 0 && (cluster != ALONE || !renumberable)) {
            bucket(cluster == ALONE ? row : cluster).add(values, from, categories);
            clustersInBuckets |= cluster != ALONE;
            return;
        }
        Row copy =
                new Row(values.length == width ? values : Arrays.copyOfRange(values, from, from + width), categories);
        if (cluster == ALONE) {
            rows.put(row, copy);
        } else {
            Cluster known = clusters.computeIfAbsent(cluster, unused -> new Cluster(width));
            known.add(row, copy);
        }
        foldIfFull();
    }

    /** Changes the statistics of a cluster that has rows here. */
    void amend(long firstRow, long cluster, double[] change) {
        ExactSums sums = new Row(change, List.of()).sums();
        if (buckets.length > 0) {
            bucket(cluster).add(sums);
        } else {
            Objects.requireNonNull(clusters.get(cluster)).add(firstRow, 0, sums);
        }
    }

    /** Adds another sample, whose rows' numbers rise by {@code shift}. */
    public void add(Sample other, long shift) {
        if (other.buckets.length > 0) {
            fold();
            clustersInBuckets |= other.clustersInBuckets;
            for (int i = 0; i < bucketCount; i++) {
                buckets[i].add(other.buckets[i]);
            }
        }
        other.rows.forEach((number, row) -> rows.put(number + shift, row));
        other.clusters.forEach((key, cluster) -> {
            Cluster known = clusters.computeIfAbsent(key, unused -> new Cluster(width));
            known.add(cluster.firstRow + shift, cluster.rows, cluster.sums());
        });
        foldIfFull();
    }

    /** Returns each unit's statistics, in an order that does not depend on how they arrived. */
    public List<double[]> units() {
        TreeMap<Long, double[]> byFirstRow = new TreeMap<>();
        rows.forEach((number, row) -> byFirstRow.put(number, unit(row)));
        for (Cluster cluster : clusters.values()) {
            byFirstRow.put(
                    cluster.firstRow,
                    cluster.sums == null && cluster.only != null ? unit(cluster.only) : unit(cluster.sums()));
        }
        List<double[]> units = new ArrayList<>(byFirstRow.values());
        for (ExactSums bucket : buckets) {
            units.add(unit(bucket));
        }
        return units;
    }

    int size() {
        return rows.size() + clusters.size() + buckets.length;
    }

    void widen(CategoryStatistics widening) {
        this.widening = widening;
    }

    /** Returns whether some cluster is known to have several rows. */
    public boolean isClustered() {
        return clusters.values().stream().anyMatch(cluster -> cluster.rows > 1);
    }

    /** Returns whether every row is known to be independent. Buckets hide whether their clusters had several. */
    public boolean isIndependent() {
        return !clustersInBuckets && !isClustered();
    }

    Map<String, @Nullable Object> store() {
        Map<String, String> storedRows = new LinkedHashMap<>();
        rows.forEach(
                (number, row) -> storedRows.put(number.toString(), row.sums().encode()));
        List<Object> storedClusters = new ArrayList<>();
        new TreeMap<>(clusters)
                .forEach((key, cluster) -> storedClusters.add(Trees.object(
                        "key",
                        key,
                        "first",
                        cluster.firstRow,
                        "rows",
                        cluster.rows,
                        "sums",
                        cluster.sums().encode())));
        return Trees.object(
                "rows", storedRows,
                "clusters", storedClusters,
                "buckets", Arrays.stream(buckets).map(ExactSums::encode).toList(),
                "clusters_in_buckets", clustersInBuckets);
    }

    /** Fills an empty sample. Format 1 has no clusters. */
    void load(Members stored) {
        Members storedRows = stored.object("rows");
        for (String row : storedRows.names()) {
            rows.put(Long.valueOf(row), Row.of(ExactSums.decode(storedRows.text(row), width)));
        }
        for (Members each : stored.has("clusters") ? stored.objects("clusters") : List.<Members>of()) {
            Cluster cluster = new Cluster(width);
            cluster.add(each.count("first"), each.count("rows"), ExactSums.decode(each.text("sums"), width));
            clusters.put(each.count("key"), cluster);
        }
        buckets = stored.texts("buckets").stream()
                .map(text -> ExactSums.decode(text, width))
                .toArray(ExactSums[]::new);
        clustersInBuckets = stored.isTrue("clusters_in_buckets");
        if (buckets.length != 0 && buckets.length != bucketCount) {
            throw new IllegalArgumentException(buckets.length + " buckets where " + bucketCount + " belong");
        }
    }

    private double[] unit(Row row) {
        return widening == null ? row.values : widening.widen(row.sums());
    }

    private double[] unit(ExactSums sums) {
        return widening == null ? sums.toDoubles() : widening.widen(sums);
    }

    private void foldIfFull() {
        if (buckets.length > 0 || clusters.size() + (renumberable ? 0 : rows.size()) > mostUnits) {
            fold();
        }
    }

    private void fold() {
        if (buckets.length == 0) {
            buckets = new ExactSums[bucketCount];
            Arrays.setAll(buckets, i -> new ExactSums(width));
        }
        clustersInBuckets |= !clusters.isEmpty();
        clusters.forEach((key, cluster) -> bucket(key).add(cluster.sums()));
        clusters.clear();
        if (!renumberable) {
            rows.forEach((number, row) -> bucket(number).add(row.values, 0, row.categories));
            rows.clear();
        }
    }

    /** Hashed, because files repeat with a period (one row for each system, say) that a remainder would fall in with. */
    private ExactSums bucket(long key) {
        return buckets[(int) Long.remainderUnsigned(SplitMix.mix(key), bucketCount)];
    }

    private static final class Row {
        final double[] values;
        final List<Category> categories;

        Row(double[] values, List<Category> categories) {
            this.values = values;
            this.categories = List.copyOf(categories);
        }

        static Row of(ExactSums sums) {
            List<Category> categories = new ArrayList<>();
            sums.categories().forEach((category, rows) -> categories.add(category));
            return new Row(sums.toDoubles(), categories);
        }

        ExactSums sums() {
            ExactSums sums = new ExactSums(values.length);
            sums.add(values, 0, categories);
            return sums;
        }
    }

    /** Most clusters are one row with an id of its own, which needs no exact sum. */
    private static final class Cluster {
        final int width;
        long firstRow = Long.MAX_VALUE;
        long rows;
        private @Nullable Row only;
        private @Nullable ExactSums sums;

        Cluster(int width) {
            this.width = width;
        }

        void add(long number, Row row) {
            if (rows == 0) {
                only = row;
            } else {
                sums = sums();
                sums.add(row.values, 0, row.categories);
            }
            firstRow = Math.min(firstRow, number);
            rows++;
        }

        void add(long first, long count, ExactSums more) {
            sums = sums();
            sums.add(more);
            firstRow = Math.min(firstRow, first);
            rows += count;
        }

        ExactSums sums() {
            return sums != null ? sums : only != null ? only.sums() : new ExactSums(width);
        }
    }
}
