package dev.assay.internal.agree;

import dev.assay.internal.sums.SplitMix;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/** Some rows' indexes, by cluster. Related rows are left out, drawn and summed together. */
final class Clusters {
    /** With more clusters, the jackknife leaves several out at a time. Its standard error is then good to about 5%. */
    private static final int MOST_FOLDS = 200;

    private final int rows;
    private final List<int[]> members = new ArrayList<>();

    Clusters(List<RatedRow> rated) {
        rows = rated.size();
        Map<Long, List<Integer>> byCluster = new LinkedHashMap<>();
        for (int i = 0; i < rows; i++) {
            byCluster
                    .computeIfAbsent(rated.get(i).cluster(), cluster -> new ArrayList<>(1))
                    .add(i);
        }
        for (List<Integer> indexes : byCluster.values()) {
            members.add(indexes.stream().mapToInt(Integer::intValue).toArray());
        }
        // Folds that were dealt from sorted rows would be too alike, and the interval too narrow.
        SplitMix random = new SplitMix(-1);
        for (int i = members.size() - 1; i > 0; i--) {
            Collections.swap(members, i, random.nextInt(i + 1));
        }
    }

    int size() {
        return members.size();
    }

    boolean areSingleRows() {
        return size() == rows;
    }

    int folds() {
        return Math.min(MOST_FOLDS, size());
    }

    /** Returns the rows that are left without one of the jackknife's folds. */
    int[] without(int fold) {
        return rowsOf(IntStream.range(0, size())
                .filter(cluster -> cluster % MOST_FOLDS != fold)
                .toArray());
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
        for (int[] cluster : members) {
            double sum = 0;
            for (int row : cluster) {
                sum += term.applyAsDouble(row);
            }
            squares += sum * sum;
        }
        return squares;
    }

    private int[] rowsOf(int[] clusters) {
        int count = 0;
        for (int cluster : clusters) {
            count += members.get(cluster).length;
        }
        int[] indexes = new int[count];
        int next = 0;
        for (int cluster : clusters) {
            for (int row : members.get(cluster)) {
                indexes[next++] = row;
            }
        }
        return indexes;
    }
}
