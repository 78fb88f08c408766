package dev.assay.internal.agree;

import java.util.Comparator;
import java.util.stream.IntStream;

/**
 * Kendall's tau-b of two columns, on any part of their rows. The jackknife asks for 200 parts, and a library would sort
 * each of them again.
 */
final class Kendall {
    private final int[] first;
    private final int[] second;
    private final int[] byFirst;
    private final int secondLevels;

    Kendall(Column one, Column other) {
        first = one.levels();
        second = other.levels();
        secondLevels = IntStream.of(second).max().orElse(0);
        byFirst = IntStream.range(0, first.length)
                .boxed()
                .sorted(Comparator.comparingInt(row -> first[row]))
                .mapToInt(Integer::intValue)
                .toArray();
    }

    /** No row may be named twice. It is NaN if either column is constant on the rows. */
    double tau(int[] rows) {
        boolean[] chosen = new boolean[first.length];
        for (int row : rows) {
            chosen[row] = true;
        }
        // Each row is held against the rows that are lower in the first column. A Fenwick tree counts those by their
        // level in the second.
        int[] lower = new int[secondLevels + 1];
        int lowerRows = 0;
        int counted = 0;
        int[] seen = new int[secondLevels + 1];
        long concordantLessDiscordant = 0;
        long untiedInFirst = 0;
        long untiedInSecond = (long) rows.length * (rows.length - 1) / 2;
        for (int row : byFirst) {
            for (; first[byFirst[counted]] < first[row]; counted++) {
                if (chosen[byFirst[counted]]) {
                    add(lower, second[byFirst[counted]]);
                    lowerRows++;
                }
            }
            if (chosen[row]) {
                concordantLessDiscordant += upTo(lower, second[row] - 1) - (lowerRows - upTo(lower, second[row]));
                untiedInFirst += lowerRows;
                untiedInSecond -= seen[second[row]]++;
            }
        }
        return concordantLessDiscordant / Math.sqrt(untiedInFirst * (double) untiedInSecond);
    }

    private static void add(int[] tree, int level) {
        for (int i = level; i < tree.length; i += i & -i) {
            tree[i]++;
        }
    }

    private static int upTo(int[] tree, int level) {
        int count = 0;
        for (int i = level; i > 0; i -= i & -i) {
            count += tree[i];
        }
        return count;
    }
}
