package dev.assay.internal.results;

import java.util.List;
import java.util.Map;

/**
 * All systems on the corpus or on one group, the best on the first metric first.
 *
 * @param clusters each system's cluster, counting from 1
 */
public record Leaderboard(long rows, List<Contender> systems, List<Integer> clusters, List<Pair> pairs) {
    /**
     * The tests of two systems, which are given by their places.
     *
     * @param differences by metric, of the higher system from the lower
     */
    public record Pair(int higher, int lower, Map<String, Difference> differences) {}
}
