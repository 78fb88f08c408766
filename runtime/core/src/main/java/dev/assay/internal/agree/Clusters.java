package dev.assay.internal.agree;

import dev.assay.internal.sums.SplitMix;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntToDoubleFunction;

/** Some rows' indexes, by cluster. Related rows are left out, drawn and summed together. */
final class Clusters {
    /** With more clusters, the jackknife leaves several out at a time. Its standard error is then good to about 5%. */
    private static final int MOST_FOLDS = 200;

    /** The rows, one cluster after another. */
    private final int[] rows;

    /** Where each cluster starts in {@code rows}, and where the last ends. */
    private final int[] starts;

    Clusters(List<RatedRow> rated) {
        Map<Long, List<Integer>> byCluster = new LinkedHashMap<>();
        for (int i = 0; i < rated.size(); i++) {
            byCluster
                    .computeIfAbsent(rated.get(i).cluster(), cluster -> new ArrayList<>(1))
                    .add(i);
        }
        List<List<Integer>> members = new ArrayList<>(byCluster.values());
        // Folds that were dealt from sorted rows would be too alike, and the interval too narrow.
        SplitMix random = new SplitMix(-1);
        for (int i = members.size() - 1; i > 0; i--) {
            Collections.swap(members, i, random.nextInt(i + 1));
        }
        rows = members.stream()
                .flatMap(List::stream)
                .mapToInt(Integer::intValue)
                .toArray();
        starts = new int[members.size() + 1];
        for (int i = 0; i < members.size(); i++) {
            starts[i + 1] = starts[i] + members.get(i).size();
        }
    }

    int size() {
        return starts.length - 1;
    }

    boolean areSingleRows() {
        return size() == rows.length;
    }

    int folds() {
        return Math.min(MOST_FOLDS, size());
    }

    /** Returns the rows that are left without one of the jackknife's folds. */
    int[] without(int fold) {
        int[] kept = new int[size()];
        int count = 0;
        for (int cluster = 0; cluster < kept.length; cluster++) {
            if (cluster % MOST_FOLDS != fold) {
                kept[count++] = cluster;
            }
        }
        return rowsOf(Arrays.copyOf(kept, count));
    }

    /** Returns the rows of a bootstrap sample. */
    int[] draw(SplitMix random) {
        int[] drawn = new int[size()];
        for (int i = 0; i < drawn.length; i++) {
            drawn[i] = random.nextInt(size());
        }
        return rowsOf(drawn);
    }

    /** Squares each cluster's sum of terms, and adds up. If the terms' mean is 0, that is the variance of their total. */
    double sumOfSquaredSums(IntToDoubleFunction term) {
        double squares = 0;
        for (int cluster = 0; cluster < size(); cluster++) {
            double sum = 0;
            for (int i = starts[cluster]; i < starts[cluster + 1]; i++) {
                sum += term.applyAsDouble(rows[i]);
            }
            squares += sum * sum;
        }
        return squares;
    }

    private int[] rowsOf(int[] clusters) {
        int count = 0;
        for (int cluster : clusters) {
            count += starts[cluster + 1] - starts[cluster];
        }
        int[] indexes = new int[count];
        int next = 0;
        for (int cluster : clusters) {
            for (int i = starts[cluster]; i < starts[cluster + 1]; i++) {
                indexes[next++] = rows[i];
            }
        }
        return indexes;
    }
}
